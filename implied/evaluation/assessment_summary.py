"""Summarise the assessment of a user's data set, and score it if it has labels."""

import polars as pl
from scipy.stats import binomtest

from implied.datasets.labels.values import parse_label
from implied.errors import ImpliedError
from implied.evaluation.responses import CHECKER, score_responses, suggest_threshold
from implied.files.columns import normalize_column_name

_MAX_VALUE_COUNT = 50  # a column with more distinct values is no category
_NON_CATEGORIES = ("id", "text", "hypothesis", "question")
_SUMMARY = pl.Schema(
    {
        **dict.fromkeys(["column", "value"], pl.String()),
        "pairs": pl.Int64(),
        **dict.fromkeys(["supported", "supported_low", "supported_high"], pl.Float64()),
    }
)


def summarize_support(inputs: pl.DataFrame, supported: pl.Series) -> pl.DataFrame:
    """Return the supported fraction, with its 95% Wilson interval, overall and by category.

    A category is a column of `inputs` in which values repeat. `supported` is null for a pair with
    an error, which is left out.
    """
    is_scored = supported.is_not_null()
    inputs, supported = inputs.filter(is_scored), supported.filter(is_scored)
    categories = [(None, pl.repeat(None, len(inputs), dtype=pl.String, eager=True))] + [
        (column.name, column.cast(pl.String))
        for column in inputs.drop(_NON_CATEGORIES, strict=False)
        if not (column.dtype.is_nested() or column.dtype.is_float())
        and 1 < column.n_unique() <= min(_MAX_VALUE_COUNT, len(inputs) - 1)
    ]
    rows = []
    for name, values in categories:
        counts = (
            pl.DataFrame({"value": values, "supported": supported})
            .group_by("value")
            .agg(pl.len(), pl.sum("supported"))
            .sort("value")
        )
        for value, count, supported_count in counts.rows():
            interval = binomtest(supported_count, count).proportion_ci(method="wilson")
            rows.append((name, value, count, supported_count / count, *map(float, interval)))
    return pl.DataFrame(rows, _SUMMARY, orient="row")


def score_against_labels(
    inputs: pl.DataFrame, scores: pl.Series, threshold: float, samples: int, seed: int
) -> pl.DataFrame | None:
    """Return the metrics at `threshold`, then at the suggested one.

    Return None unless `inputs` has a `label` column of Yes and No, with both among the scored.
    """
    name = next((name for name in inputs.columns if normalize_column_name(name) == "label"), None)
    if name is None:
        return None
    try:
        labels = [
            parse_label(str(c).strip(), name, "")
            for c in inputs[name].cast(pl.String).fill_null("")
        ]
    except ImpliedError:  # another kind of label, which is only carried
        return None
    items = pl.DataFrame(
        {"label": pl.Series(labels, dtype=pl.Boolean), "score": scores, "group": inputs["text"]}
    ).drop_nulls()
    if items["label"].n_unique() < 2:
        return None
    items = items.with_row_index("item").with_columns(
        pl.col("group").rank("dense"), configuration=pl.lit(CHECKER)
    )
    thresholds = {"configured": threshold, "suggested": suggest_threshold(*items["label", "score"])}
    return pl.concat(
        score_responses(items.with_columns(flagged=pl.col("score") < value), samples, seed).select(
            pl.lit(setting).alias("setting"),
            pl.lit(value, pl.Float64).alias("threshold"),
            pl.exclude("configuration", "^auc_delta.*$"),
        )
        for setting, value in thresholds.items()
    )
