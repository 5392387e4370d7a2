import numpy as np
import polars as pl
import pytest
from sklearn import metrics

from implied.evaluation.bootstrap import compare_configurations, make_weighted_metrics


def test_weighted_metrics_match_scikit_learn():
    random = np.random.default_rng(0)
    gold_labels, probability = random.random(60) < 0.6, random.random(60).round(1)
    group, draws = np.arange(60) % 20, random.integers(0, 4, (1, 20)).astype(float)
    weights = draws[:, group]
    actual = make_weighted_metrics(gold_labels, probability, group)(draws)
    actual = {name: value[0] for name, value in actual.items()}
    expected = {
        name: getattr(metrics, f"{name}_score")(
            gold_labels, probability >= 0.5, sample_weight=weights[0]
        )
        for name in ("accuracy", "recall", "precision", "f1")
    }
    expected["auc"] = metrics.roc_auc_score(gold_labels, probability, sample_weight=weights[0])
    assert actual == pytest.approx(expected)


def compare_accuracies(group):
    """100 items. The baseline gets items 0 to 19 wrong, and "better" only 0 to 9."""
    item = np.arange(100)
    table = pl.concat(
        pl.DataFrame(
            {"item": item, "group": group, "probability": 1.0 * (item >= error_count)}
        ).with_columns(configuration=pl.lit(name), repeat=0, gold_label=True)
        for name, error_count in [("baseline", 20), ("better", 10)]
    )
    return compare_configurations(table, "baseline", 4000, seed=0).to_dicts()


def test_paired_bootstrap_matches_binomial_interval():
    baseline, better = compare_accuracies(group=np.arange(100))
    assert (baseline["accuracy"], baseline["accuracy_p"]) == (0.8, 1)
    assert better["accuracy_delta"] == pytest.approx(0.1)
    # The 2.5% and 97.5% points of a binomial with n = 100 and p = 0.8.
    assert (baseline["accuracy_low"], baseline["accuracy_high"]) == pytest.approx(
        (0.72, 0.88), abs=0.011
    )
    assert better["accuracy_p"] < 0.002


def test_bootstrap_resamples_whole_groups():
    # The whole gain is in one group of ten, which a sample misses with probability 0.9 ** 10.
    _, better = compare_accuracies(group=np.arange(100) // 10)
    assert better["accuracy_p"] == pytest.approx(2 * 0.9**10, abs=0.05)
