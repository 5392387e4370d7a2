"""Describe a labelled set of instances."""

import polars as pl
from sklearn.metrics import cohen_kappa_score


def summarize_labels(instances: pl.DataFrame, labels_in_file: int) -> pl.DataFrame:
    """Return one row: coverage, Yes rates, and agreement with `second_label`."""
    label = pl.col("label")
    double_labelled = instances.drop_nulls("second_label")
    return instances.select(
        instances=pl.len(),
        labelled=label.count(),
        unlabelled=label.null_count(),
        unused_labels=labels_in_file - label.count(),
        yes_rate=label.mean(),
        yes_rate_entailed=label.filter(pl.col("entailed")).mean(),
        yes_rate_not_entailed=label.filter(~pl.col("entailed")).mean(),
        labelled_twice=pl.lit(len(double_labelled)),
        agreement=(label == pl.col("second_label")).mean(),
        kappa=pl.lit(
            compute_kappa(double_labelled["label"], double_labelled["second_label"]), pl.Float64
        ),
    )


def compute_kappa(first: pl.Series, second: pl.Series) -> float | None:
    """Return Cohen's kappa, or None if all labels are equal."""
    has_both_classes = pl.concat([first, second]).n_unique() > 1
    return float(cohen_kappa_score(first, second)) if has_both_classes else None


def make_provenance_columns(instances: pl.DataFrame, **origin: str) -> dict[str, pl.Expr]:
    """Return the columns of `origin`, `labelled_by` and `label_coverage` for a metrics table."""
    sources = instances["labelled_by"].drop_nulls().unique().sort()
    return {
        **{name: pl.lit(value) for name, value in origin.items()},
        "labelled_by": pl.lit(", ".join(sources)),
        "label_coverage": pl.lit(instances["label"].is_not_null().mean(), pl.Float64),
    }
