"""Format the main figures of a run's targets, to print at its end."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

lazy import polars as pl

_METRIC_COLUMNS = {
    "cv": ["configuration", "instances", "accuracy", "f1", "auc"],
    "rte": ["configuration", "recall", "precision", "f1", "auc"],
    "fact_check": ["domain", "configuration", "auc", "precision", "recall"],
}
_CHECKER_COLUMNS = {  # with their headers
    "dataset": "dataset",
    "responses": "responses",
    "auc": "auc",
    "false_alarm_rate": "alarms",
    "catch_rate": "caught",
    "span_f1": "span_f1",
}
_WITHOUT_CORPUS = {
    *["instances", "labels", "coreference", "fact_check", "predict", "discover"],
    *["evaluate_checker", "train_checker", "rebuild_checker"],
}


def summarize_results(
    results: Path, targets: Collection[str], corpus_counts: Path
) -> Iterator[str]:
    """Yield the lines to print. The ablations, `no_*`, are left to the report."""
    if set(targets) - _WITHOUT_CORPUS and corpus_counts.exists():
        kinds = [kind for _, kind, _ in json.loads(corpus_counts.read_text())["skipped"]]
        if kinds:
            yield f"corpus: {_format_skipped(kinds)}; the target `corpus` lists them in skipped.tsv"
    for target in targets:
        if target in _METRIC_COLUMNS and (rows := _read_rows(results / target / "metrics.tsv")):
            columns = _METRIC_COLUMNS[target]
            header = "".join(_format_cell(name, name) for name in columns)
            yield f"{header}  {target}, labelled by: {rows[0]['labelled_by']}"
            for row in rows:
                if not row["configuration"].startswith("no_"):
                    yield "".join(_format_cell(name, row[name]) for name in columns)
        elif target == "predict":
            yield from _summarize_predictions(results / "predict")
        elif target == "evaluate_checker":
            yield "".join(_format_cell(name, header) for name, header in _CHECKER_COLUMNS.items())
            for row in _read_rows(results / "checker/metrics.tsv"):
                if (row["items"], row["configuration"]) == ("all", "checker"):
                    yield "".join(_format_cell(name, row[name]) for name in _CHECKER_COLUMNS)
        elif target == "discover":
            with (results / "discover/relations.tsv").open("rb") as lines:
                yield f"discover: {sum(1 for _ in lines) - 1:,} ranked arguments"
            if kinds := [row["kind"] for row in _read_rows(results / "discover/skipped.tsv")]:
                yield f"  {_format_skipped(kinds)}; see discover/skipped.tsv"
    yield f"The results are in {results.absolute()}"


def _summarize_predictions(directory: Path) -> Iterator[str]:
    rows = _read_rows(directory / "pairs.tsv", ["supported", "error"])
    flagged_count = sum(row["supported"] == "false" for row in rows)
    error_count = sum(bool(row["error"]) for row in rows)
    yield f"predict: {len(rows):,} pairs"
    yield f"  {flagged_count:,} are not supported; {error_count:,} could not be judged"
    if (directory / "metrics.tsv").exists():
        suggested = _read_rows(directory / "metrics.tsv")[-1]
        auc, threshold = float(suggested["auc"]), float(suggested["threshold"])
        yield f"  against `label`: AUC {auc:.3f}; the suggested threshold is {threshold:.3g}"


def _format_skipped(kinds: Iterable[str]) -> str:
    return "skipped " + ", ".join(f"{count:,} {kind}" for kind, count in Counter(kinds).items())


def _read_rows(path: Path, columns: list[str] | None = None) -> list[dict[str, str]]:
    table = pl.read_csv(path.read_bytes(), separator="\t", infer_schema=False, columns=columns)
    return table.fill_null("").to_dicts()


def _format_cell(column: str, value: str) -> str:
    if column in ("configuration", "domain", "dataset"):
        return f"{value:<26}"
    return f"{float(value):>10.3f}" if "." in value else f"{value:>10}"
