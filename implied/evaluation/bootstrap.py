"""Metrics with confidence intervals and paired p-values, from a bootstrap over groups."""

from collections.abc import Callable
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray

THRESHOLD = 0.5
_MAX_WEIGHT_MATRIX_SIZE = 1_000_000

Floats = NDArray[np.float64]


def make_weighted_metrics(
    labels: NDArray[np.bool_], probability: Floats, group: NDArray[np.intp]
) -> Callable[[Floats], dict[str, Floats]]:
    """Return a function from a matrix of draw counts, samples by groups, to per-sample metrics."""
    predicted = probability >= THRESHOLD
    masks = (labels & predicted, predicted, labels, labels == predicted, np.ones_like(labels))
    counts = np.array([np.bincount(group, mask) for mask in masks])
    order = np.argsort(probability)
    positive, negative = order[labels[order]], order[~labels[order]]
    lower_ranks, upper_ranks = (
        probability[negative].searchsorted(probability[positive], s) for s in ("left", "right")
    )

    def compute_metrics(draws: Floats) -> dict[str, Floats]:
        true_positives, predicted_count, positives, correct_count, item_count = counts @ draws.T
        ranks = np.zeros((len(draws), len(negative) + 1))
        np.cumsum(draws.take(group[negative], axis=1), axis=1, out=ranks[:, 1:])
        # A tie counts as half a concordant pair.
        outranked = (ranks.take(lower_ranks, axis=1) + ranks.take(upper_ranks, axis=1)) / 2
        concordant_pairs = (draws.take(group[positive], axis=1) * outranked).sum(axis=1)
        with np.errstate(invalid="ignore"):  # AUC is undefined for a single-class sample
            auc = concordant_pairs / (positives * (item_count - positives))
        return {
            "accuracy": correct_count / item_count,
            "recall": true_positives / positives.clip(1),
            "precision": true_positives / predicted_count.clip(1),
            "f1": 2 * true_positives / (predicted_count + positives).clip(1),
            "auc": auc,
        }

    return compute_metrics


def compare_configurations(
    predictions: pl.DataFrame, baseline: str, samples: int, seed: int
) -> pl.DataFrame:
    """Score each `configuration` in `predictions` on the same `samples` bootstrap samples.

    The other required columns are `repeat`, `item`, `group`, `gold_label` and `probability`. A
    metric is the mean over repeats, and `_sd` its standard deviation. `_low` and `_high` bound a
    95% percentile interval. `_delta` is the paired difference from `baseline`, and `_p` its
    two-sided p-value.
    """
    by_name = predictions.partition_by("configuration", as_dict=True)
    scores = {
        str(name): _resample_metrics(rows, samples, seed) for (name,), rows in by_name.items()
    }
    rows = []
    for name, metrics in scores.items():
        row: dict[str, str | float] = {"configuration": name}
        for metric, by_repeat in metrics.items():
            values = by_repeat.mean(axis=0)
            delta = values - scores[baseline][metric].mean(axis=0)
            row |= _compute_interval(metric, values) | _compute_interval(f"{metric}_delta", delta)
            row |= {
                f"{metric}_p": _compute_p_value(delta[1:]),
                f"{metric}_sd": by_repeat[:, 0].std(),
            }
        rows.append(row)
    return pl.DataFrame(rows).fill_nan(None)


def estimate_ratio(
    name: str,
    items: pl.DataFrame,
    numerator: pl.Expr,
    denominator: pl.Expr,
    samples: int,
    seed: int,
) -> dict[str, float]:
    """Return the ratio of two sums over `items` as `name`, with its `_low` and `_high` bounds."""
    by_group = items.group_by("group").agg(top=numerator.sum(), bottom=denominator.sum())
    sums = by_group.sort("group").drop("group").to_numpy().astype(float)
    generator = np.random.default_rng(seed)
    resampled = (sums[generator.integers(len(sums), size=len(sums))] for _ in range(samples))
    top, bottom = np.array([sample.sum(axis=0) for sample in chain([sums], resampled)]).T
    with np.errstate(invalid="ignore"):
        return _compute_interval(name, top / bottom)


def _resample_metrics(predictions: pl.DataFrame, samples: int, seed: int) -> dict[str, Floats]:
    """Return each metric as a matrix of repeats by samples. Sample 0 is the original data."""
    repeats = predictions.sort("repeat", "item").partition_by("repeat")
    labels = repeats[0]["gold_label"].to_numpy()
    groups, group = np.unique(repeats[0]["group"].to_numpy(), return_inverse=True)
    generator = np.random.default_rng(seed)  # the same samples for every configuration
    batch_size = max(1, _MAX_WEIGHT_MATRIX_SIZE // len(labels))
    by_repeat = [make_weighted_metrics(labels, r["probability"].to_numpy(), group) for r in repeats]
    batches = []
    for start in range(0, samples + 1, batch_size):
        size = min(batch_size, samples + 1 - start)
        draws = generator.multinomial(len(groups), np.full(len(groups), 1 / len(groups)), size)
        if start == 0:
            draws[0] = 1
        batches.append([metrics(draws.astype(float)) for metrics in by_repeat])
    return {
        metric: np.hstack([[repeat[metric] for repeat in batch] for batch in batches])
        for metric in batches[0][0]
    }


def _compute_interval(name: str, values: Floats) -> dict[str, float]:
    defined = values[1:][~np.isnan(values[1:])]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return {name: values[0], f"{name}_low": low, f"{name}_high": high}


def _compute_p_value(deltas: Floats) -> float:
    deltas = deltas[~np.isnan(deltas)].round(12)
    tail_count = min(np.count_nonzero(deltas <= 0), np.count_nonzero(deltas >= 0))
    return min(1.0, 2 * (int(tail_count) + 1) / (len(deltas) + 1))
