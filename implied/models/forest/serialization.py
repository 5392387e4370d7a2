"""A fitted forest as plain arrays. scikit-learn itself can store one only as a pickle."""

from typing import Any

import numpy as np

from implied.models.estimator import Arrays, Floats

_FIELDS = ["children_left", "children_right", "feature", "threshold", "missing_go_to_left"]


def serialize_forest(forest: Any) -> Arrays:
    """Concatenate the nodes of all trees. Child indices are relative to their tree's `root`."""
    trees = [estimator.tree_ for estimator in forest.estimators_]
    return {
        **{field: np.concatenate([getattr(tree, field) for tree in trees]) for field in _FIELDS},
        "yes": np.concatenate([tree.value[:, 0] @ forest.classes_.astype(float) for tree in trees]),
        "root": np.cumsum([0, *(tree.node_count for tree in trees[:-1])]),
    }


def predict_forest_probability(arrays: Arrays, features: Floats) -> Floats:
    """Return the mean probability of Yes over the trees, for each row of `features`."""
    left, right, feature, threshold, missing_left = (arrays[field] for field in _FIELDS)
    values, total = features.astype(np.float32), np.zeros(len(features))
    for root in arrays["root"]:
        nodes = np.full(len(values), root)
        while len(rows := np.flatnonzero(left[nodes] >= 0)):
            node = nodes[rows]
            value = values[rows, feature[node]]
            goes_left = np.where(np.isnan(value), missing_left[node], value <= threshold[node])
            nodes[rows] = root + np.where(goes_left, left[node], right[node])
        total += arrays["yes"][nodes]
    return total / len(arrays["root"])
