"""Metrics of a checker on whole responses, with intervals from a bootstrap over Texts."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from implied.evaluation.bootstrap import compare_configurations, estimate_ratio

CHECKER = "checker"  # the configuration that the others are compared with
SPAN_COUNTS = ("shared_characters", "flagged_characters", "gold_characters")


def count_span_characters(
    flagged: Iterable[tuple[int, int]], gold: Iterable[tuple[int, int]]
) -> tuple[int, int, int]:
    """Return the `SPAN_COUNTS` of one response."""
    flagged_offsets, gold_offsets = (
        {offset for start, end in spans for offset in range(start, end)}
        for spans in (flagged, gold)
    )
    return len(flagged_offsets & gold_offsets), len(flagged_offsets), len(gold_offsets)


def score_responses(predictions: pl.DataFrame, samples: int, seed: int) -> pl.DataFrame:
    """Return a row of metrics for each `configuration`, all of which score the same items.

    The other columns of `predictions` are `item`, `group`, `label` (True if supported), `score`,
    `flagged`, and optionally the `SPAN_COUNTS`. `auc_delta` is the difference from `CHECKER`.
    """
    ranking = compare_configurations(
        predictions.with_columns(repeat=0, gold_label="label", probability="score"),
        CHECKER,
        samples,
        seed,
    ).select("configuration", "^auc(_delta)?(_low|_high)?$")
    label, flagged = pl.col("label"), pl.col("flagged")
    ratios = {
        "false_alarm_rate": (flagged & label, label),
        "catch_rate": (flagged & ~label, ~label),
    }
    if set(SPAN_COUNTS) <= set(predictions.columns):
        shared, *totals = map(pl.col, SPAN_COUNTS)
        ratios["span_f1"] = 2 * shared, totals[0] + totals[1]
    rows = []
    for (name,), items in predictions.group_by("configuration", maintain_order=True):
        row = {"configuration": name, "responses": len(items), "texts": items["group"].n_unique()}
        for metric, ratio in ratios.items():
            row |= estimate_ratio(metric, items, *ratio, samples=samples, seed=seed)
        rows.append(row)
    rates = pl.DataFrame(rows).fill_nan(None)
    table = ranking.join(rates, on="configuration", maintain_order="left")
    return table.select(*rates.columns[:3], pl.exclude(rates.columns[:3]))


def find_matching_threshold(supported_scores: pl.Series, false_alarm_count: int) -> float:
    """Return the highest threshold that flags at most `false_alarm_count` of these scores."""
    return float(np.append(np.sort(supported_scores.to_numpy()), np.inf)[false_alarm_count])


def suggest_threshold(labels: pl.Series, scores: pl.Series) -> float:
    """Return the midpoint between two scores that maximises balanced accuracy on `labels`."""
    distinct = np.unique(scores.to_numpy())
    candidates = (distinct[:-1] + distinct[1:]) / 2 if len(distinct) > 1 else distinct
    false_alarm_rates, catch_rates = (
        np.searchsorted(np.sort(part.to_numpy()), candidates) / len(part)
        for part in (scores.filter(labels), scores.filter(~labels))
    )
    return float(candidates[np.argmax(catch_rates - false_alarm_rates)])
