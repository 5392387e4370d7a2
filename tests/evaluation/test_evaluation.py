import numpy as np
import polars as pl
import pytest

from implied.errors import ImpliedError
from implied.evaluation.cross_validation import cross_validate
from implied.evaluation.folds import assign_folds
from implied.evaluation.recognition import compute_importance, score_recognition
from implied.evaluation.splits import CrossValidationConfig, iterate_splits
from implied.models.forest.estimator import ForestEstimator
from implied.models.pool import Pool


def make_grouped_instances():
    """`signal` is the label; `identity` is the group id, whose members share a label."""
    group = np.arange(240) // 4
    label = np.random.default_rng(0).random(60)[group] < 0.6
    instances = pl.DataFrame({"instance": np.arange(240), "group": group, "label": label})
    features = instances.select("instance", signal=pl.col("label") * 1.0, identity="group")
    return instances.with_columns(pl.when(pl.col("instance") > 5).then("label")), features


def test_folds_keep_groups_together_and_vary_with_the_seed():
    instances, _ = make_grouped_instances()
    first, second = (assign_folds(instances, 5, True, seed) for seed in (0, 1))
    assert (first.reshape(-1, 4).std(axis=1) == 0).all()
    assert set(first) == set(range(5))
    assert (first != second).any()
    with pytest.raises(ImpliedError, match="there are 59"):
        assign_folds(instances, 60, True, 0)


@pytest.mark.parametrize(("grouped", "low", "high"), [(True, 0.3, 0.7), (False, 0.9, 1)])
def test_group_id_feature_leaks_only_in_ungrouped_folds(grouped, low, high):
    instances, features = make_grouped_instances()
    sets = {"paper": ["signal", "identity"], "memory": ["identity"]}
    pool = Pool([instances])
    splits = list(iterate_splits(pool, CrossValidationConfig(5, 2, grouped, 0)))
    predictions, shuffled = cross_validate(
        pool, splits, features, sets, ForestEstimator(tree_count=20, min_leaf_size=1)
    )
    assert len(predictions) == 240 * 2 * 3  # unlabelled instances are scored too
    rows = score_recognition(predictions, instances, 100, 0).rows_by_key(
        "configuration", named=True, unique=True
    )
    assert (rows["paper"]["accuracy"], rows["paper"]["instances"]) == (1, 234)
    assert rows["majority"]["accuracy"] == pytest.approx(instances["label"].mean())
    assert low <= rows["memory"]["auc"] <= high
    signal, identity = compute_importance(predictions, shuffled, instances, 100, 0)["auc_loss"]
    assert signal > 0.2 > identity


def test_fewer_groups_than_folds_raises():
    instances = pl.DataFrame({"group": [0, 0, 1, 2], "label": [True, False, True, None]})
    with pytest.raises(ImpliedError, match=r"3 folds need as many groups .* there are 2"):
        assign_folds(instances, 3, True, 0)


def test_single_class_labels_raise():
    instances, _ = make_grouped_instances()
    with pytest.raises(ImpliedError, match="both Yes and No"):
        next(
            iterate_splits(Pool([instances.filter("label")]), CrossValidationConfig(5, 1, True, 0))
        )


@pytest.mark.parametrize(
    ("own_folds", "expected"), [(False, {0: [3], 1: [2, 3]}), (True, {0: [1, 3], 1: [0, 2, 3]})]
)
def test_training_rows_exclude_passages_of_test_rows(own_folds, expected):
    """Row 2, the first of the other set, has row 0's Hypothesis. Row 4 has no label."""
    pairs = pl.DataFrame({"group": [0, 1], "text": ["a", "b"], "hypothesis": ["It sank.", "c"]})
    other = pl.DataFrame({"group": [0, 1], "text": ["d", "e"], "hypothesis": ["it sank", "f"]})
    instances = pl.DataFrame({"instance": [0, 1], "group": [0, 1], "label": [True, False]})
    other_instances = pl.DataFrame(
        {"instance": [0, 1, 2], "group": [0, 1, 1], "label": [True, False, None]}
    )
    pool = Pool([instances, other_instances], [pairs, other])
    splits = iterate_splits(pool, CrossValidationConfig(2, 1, True, 0, own_folds))
    assert {split.test.item(): split.train.tolist() for split in splits} == expected
    assert pool.pretraining_indices.tolist() == [3]
