"""Table 3: score out-of-fold predictions against the labels."""

import polars as pl

from implied.evaluation.bootstrap import compare_configurations

_ROW_ORDER = ["paper", "neural", "nli", "nli_calibrated", "prior_work", "majority"]


def score_recognition(
    predictions: pl.DataFrame,
    instances: pl.DataFrame,
    samples: int,
    seed: int,
    baseline: str = "paper",
) -> pl.DataFrame:
    """Return accuracy, F1 and AUC per configuration, with paired differences from `baseline`."""
    labelled = instances.drop_nulls("label")
    scored = predictions.join(labelled, on="instance", maintain_order="left")
    scored = scored.rename({"instance": "item", "label": "gold_label"})
    rank = pl.col("configuration").replace_strict(
        _ROW_ORDER, range(len(_ROW_ORDER)), default=len(_ROW_ORDER)
    )
    metrics = compare_configurations(scored, baseline, samples, seed).sort(
        rank, maintain_order=True
    )
    metric_names = ["accuracy", "f1", "auc"]
    return metrics.select(
        "configuration",
        pl.lit(len(labelled)).alias("instances"),
        *metric_names,
        *(f"^{metric}_.+$" for metric in metric_names),
    )


def compute_importance(
    predictions: pl.DataFrame,
    shuffled: pl.DataFrame,
    instances: pl.DataFrame,
    samples: int,
    seed: int,
) -> pl.DataFrame:
    """Return permutation importance: the AUC that `paper` loses when a feature is shuffled."""
    combined = pl.concat([predictions.filter(configuration="paper"), shuffled])
    return (
        score_recognition(combined, instances, samples, seed)
        .filter(pl.col("configuration") != "paper")
        .select(
            feature="configuration",
            auc_loss=-pl.col("auc_delta"),
            auc_loss_low=-pl.col("auc_delta_high"),
            auc_loss_high=-pl.col("auc_delta_low"),
        )
    )
