import numpy as np

from implied.models.estimator import build_gold_labels
from implied.models.forest.estimator import ForestEstimator


def test_loaded_forest_gives_scikit_learns_probabilities(tmp_path):
    random, rows = np.random.default_rng(0), np.arange(300)
    features = random.normal(size=(300, 4))
    gold = build_gold_labels(features[:, 0] + random.normal(size=300) > 0, rows, 0)
    features[random.random((300, 4)) < [0.2, 0.2, 0, 0]] = np.nan
    features[200:, 2] = np.nan  # never missing in training
    fitted = ForestEstimator(tree_count=10, min_leaf_size=2).fit(features, gold, rows[:200])
    path = tmp_path / "weights.safetensors"
    loaded = ForestEstimator.load(path, fitted.save(path))
    expected = fitted.forest.predict_proba(features)[:, 1]
    assert len(set(expected)) > 100
    for estimator in (fitted, loaded):
        np.testing.assert_allclose(estimator.predict_proba(features, rows), expected, atol=1e-12)
