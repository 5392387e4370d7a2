"""Run a model on short cases with expected answers, and list those that it gets wrong.

    python -m benchmarks.cases [CASES.tsv] [--model DIRECTORY]

A model wrote cases.tsv and its expected answers, before any recogniser was run on it. A case that
names two words is about that relation. Any other is about the whole Hypothesis.
"""

import argparse
from pathlib import Path

import polars as pl

from implied import Recognizer
from implied.api.pairs import read_pairs


def score_cases(cases: pl.DataFrame, recognizer: Recognizer) -> pl.DataFrame:
    """Add each case's lowest relevant `probability`, and whether the decision `is_correct`."""
    named = (pl.col("predicate") == pl.col("about_predicate")) & (
        pl.col("argument") == pl.col("about_argument")
    )
    relations = recognizer.predict(cases).filter(named | (pl.col("about_predicate") == ""))
    lowest = relations.group_by("id").agg(pl.min("probability"))
    is_correct = (pl.col("probability") >= recognizer.threshold) == (pl.col("expected") == "Yes")
    scored = cases.join(lowest, on="id", how="left", maintain_order="left")
    return scored.with_columns(is_correct=is_correct.fill_null(False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    scored_cases = score_cases(read_pairs(options.cases), Recognizer(options.model))
    for (phenomenon,), cases in scored_cases.group_by("phenomenon", maintain_order=True):
        print(f"{phenomenon}: {cases['is_correct'].sum()} of {len(cases)}")
        wrong = cases.filter(~pl.col("is_correct"))
        for row in wrong.select("expected", "probability", "text", "hypothesis").rows():
            print("    expected {}, got {}: {} | {}".format(*row))
    print(f"all: {scored_cases['is_correct'].sum()} of {len(scored_cases)}")


if __name__ == "__main__":
    main()
