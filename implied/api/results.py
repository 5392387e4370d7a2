"""Build the result tables, by the user's ids: pairs, unsupported spans, and relations."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl
lazy import pandas as pd

from implied.api.pairs import MALFORMED_COLUMN
from implied.datasets.marked import SPAN_COLUMNS

# The spans that are unsupported at any threshold above their `probability`.
CANDIDATE_SPANS = pl.Schema(
    {
        "row": pl.UInt32,
        "start": pl.Int32,
        "end": pl.Int32,
        "kind": pl.String,
        "probability": pl.Float64,
        "evidence": pl.String,
    }
)


class Scores(NamedTuple):
    """The output of `assess_pairs`, keyed by `row`. It does not depend on the threshold."""

    relations: pl.DataFrame
    candidate_spans: pl.DataFrame
    notes: pl.DataFrame  # `error` and `unchecked`


@dataclass(frozen=True)
class Assessment:
    """Tables with a row per pair, per unsupported span, and per relation.

    A pair is unsupported exactly if it has a span, and every unsupported relation touches a span.
    It unpacks as `relations, pairs`.
    """

    pairs: pl.DataFrame
    spans: pl.DataFrame
    relations: pl.DataFrame

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return iter((self.relations, self.pairs))

    def to_pandas(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Convert `relations` and `pairs`. Each table also has a `to_pandas` of its own."""
        return self.relations.to_pandas(), self.pairs.to_pandas()


def build_assessment(inputs: pl.DataFrame, scores: Scores, threshold: float) -> Assessment:
    """Apply `threshold` to the `scores` of the user's table, `inputs`."""
    probability = pl.col("probability")
    is_unsupported = probability < threshold
    status = (
        pl.when(is_unsupported)
        .then(pl.lit("unsupported"))
        .when("stated")
        .then(pl.lit("explicit"))
        .otherwise(pl.lit("implied"))
    )
    relations = scores.relations.sort("row", maintain_order=True).with_columns(status=status)
    spans = _build_spans(
        scores.candidate_spans.filter(is_unsupported), relations.filter(is_unsupported), inputs
    )
    lowest = pl.concat(table["row", "probability"] for table in (relations, scores.candidate_spans))
    counts = relations.group_by("row").agg(relations=pl.len(), unsupported=is_unsupported.sum())
    score = pl.col("score")
    pairs = (
        scores.notes.join(lowest.group_by("row").agg(score=probability.min()), "row", "left")
        .join(counts, "row", "left")
        .sort("row")
        .select(
            "row",
            score,
            (score >= threshold).alias("supported"),
            "error",
            *(
                pl.when(score.is_not_null()).then(pl.col(n).fill_null(0))
                for n in counts.columns[1:]
            ),
            "unchecked",
        )
    )
    first = ["row", "predicate", "argument", "role", "status", "probability", "aligned"]
    relations = relations.select(*first, pl.exclude(*first, "stated", "opposed"))
    others = inputs.drop("text", *SPAN_COLUMNS, MALFORMED_COLUMN, strict=False)
    return Assessment(
        _attach_input_columns(pairs, others),
        *(_attach_input_columns(table, others.drop("hypothesis")) for table in (spans, relations)),
    )


def _build_spans(
    spans: pl.DataFrame, relations: pl.DataFrame, inputs: pl.DataFrame
) -> pl.DataFrame:
    """Return `spans`, and the argument of each of `relations` that touches none of them.

    A relation that is annotated in the Text alone gives a span without offsets.
    """
    relations = relations.with_row_index("relation")
    touching = relations.join(spans, "row").filter(
        pl.any_horizontal(
            (pl.col("start") < pl.col(f"{word}_end")) & (pl.col(f"{word}_start") < pl.col("end"))
            for word in ("predicate", "argument")
        )
    )
    arguments = relations.join(touching, "relation", "anti").select(
        "row",
        "probability",
        "evidence",
        start=pl.coalesce("argument_start", "predicate_start"),
        end=pl.coalesce("argument_end", "predicate_end"),
        kind=pl.when("opposed").then(pl.lit("contradicted")).otherwise(pl.lit("absent")),
        word=pl.coalesce("argument", "predicate"),
    )
    # Spans that overlap, or have one character between them, merge; the checker's gives the kind.
    previous_end = pl.col("end").cum_max().shift().over("row")
    starts_run = (pl.col("start") > previous_end + 1).fill_null(True)
    table = (
        pl.concat([spans, arguments], how="diagonal_relaxed")
        .sort("row", "start", "end", "probability")
        .with_columns(run=starts_run.cum_sum())
        .sort("run", pl.col("word").is_not_null(), maintain_order=True)
        .group_by("run", maintain_order=True)
        .agg(
            pl.first("row", "kind", "evidence", "word"),
            pl.min("start", "probability"),
            pl.max("end"),
        )
    )
    hypotheses = inputs["hypothesis"].to_list()
    texts = [
        word if start is None else str(hypotheses[row])[start:end]
        for row, start, end, word in table.select("row", "start", "end", "word").rows()
    ]
    span = pl.Series("span", texts, pl.String)
    return table.with_columns(span).select(
        "row", "start", "end", "span", "probability", "kind", "evidence"
    )


def _attach_input_columns(table: pl.DataFrame, inputs: pl.DataFrame) -> pl.DataFrame:
    """With `id` first and the user's columns last. One whose name is taken gets `input_`."""
    input_rows, table = inputs[table["row"]], table.drop("row")
    joined = input_rows.select("id").hstack(table)
    for column in input_rows.drop("id"):
        name = column.name
        while name in joined.columns or (name != column.name and name in input_rows.columns):
            name = f"input_{name}"
        joined = joined.with_columns(column.alias(name))
    return joined
