"""Error analysis of a recogniser: calibration, learning curve and error rates by category."""

import polars as pl
from sklearn.metrics import roc_auc_score

from implied.evaluation.bootstrap import THRESHOLD

_BIN_COUNT = 10
_DISTANCES = ["0", "1", "2", "3 to 5", "6 or more"]
_PREDICATES = {"VERB": "verb", "NOUN": "noun", "PROPN": "noun"}

label, probability = pl.col("label"), pl.col("probability")


def compute_calibration(scored: pl.DataFrame) -> pl.DataFrame:
    """Return ten equal-width probability bins and the expected calibration error (ECE)."""
    bins = (
        scored.group_by(
            "configuration", bin=(probability * _BIN_COUNT).floor().clip(0, _BIN_COUNT - 1)
        )
        .agg(predictions=pl.len(), probability=probability.mean(), yes_rate=label.mean())
        .sort("configuration", "bin")
    )
    bin_weight = pl.col("predictions") / pl.sum("predictions")
    gap = (bin_weight * (probability - pl.col("yes_rate")).abs()).sum().over("configuration")
    return bins.drop("bin").with_columns(calibration_error=gap)


def compute_learning_curve(scored: pl.DataFrame) -> pl.DataFrame:
    """Return the error rate and AUC per `configuration` and `training` set size."""
    return _score_by_keys(scored, "configuration", "training").drop("instances", "yes_rate")


def categorize_instances(alignments: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Return two rows per instance: its sentence distance and its predicate's part of speech."""
    words = alignments.filter(status="instance").select("instance", "doc", "^.+_token$")
    for word in ("predicate", "argument"):
        attributes = tokens.select(
            "doc", pl.col("token", "sentence", "upos").name.prefix(f"{word}_")
        )
        words = words.join(attributes, on=["doc", f"{word}_token"])
    distance = (pl.col("predicate_sentence") - pl.col("argument_sentence")).abs()
    distance_bin = pl.sum_horizontal(distance >= edge for edge in (1, 2, 3, 6))
    categories = {
        "sentence distance": distance_bin.replace_strict(range(5), _DISTANCES),
        "predicate": pl.col("predicate_upos").replace_strict(_PREDICATES, default="other"),
    }
    return words.select("instance", **categories).unpivot(index="instance", variable_name="by")


def compute_error_rates(scored: pl.DataFrame, categories: pl.DataFrame) -> pl.DataFrame:
    """Return the error rate and AUC for each configuration and instance category."""
    return _score_by_keys(scored.join(categories, on="instance"), "by", "value", "configuration")


def _score_by_keys(scored: pl.DataFrame, *keys: str) -> pl.DataFrame:
    def compute_auc(rows: pl.DataFrame) -> float | None:
        has_both_classes = rows["label"].n_unique() == 2
        return roc_auc_score(rows["label"], rows["probability"]) if has_both_classes else None

    return pl.concat(
        rows.select(
            *(pl.first(key) for key in keys),
            instances=pl.n_unique("instance"),
            yes_rate=label.mean(),
            error_rate=((probability >= THRESHOLD) != label).mean(),
            auc=pl.lit(compute_auc(rows), pl.Float64),
        )
        for _, rows in scored.group_by(keys)
    ).sort(keys)
