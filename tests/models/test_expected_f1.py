import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from implied.models.expected_f1 import ExpectedF1Regression, compute_objective


def test_expected_f1_by_hand():
    # Every probability is 1/2: A = 1, M = 2 and n = 2.
    value, _ = compute_objective(np.zeros(1), np.ones((4, 1)), np.array([True, True, False, False]))
    assert value == -2 * 1 / (2 + 2)


@pytest.mark.parametrize("scale", [0.1, 1, 10])
def test_expected_f1_gradient_matches_finite_differences(scale):
    random = np.random.default_rng(0)
    weights, inputs, gold_labels = (
        scale * random.normal(size=3),
        random.random((50, 3)),
        random.random(50) < 0.3,
    )
    numerical = approx_fprime(weights, lambda w: compute_objective(w, inputs, gold_labels)[0], 1e-7)
    assert compute_objective(weights, inputs, gold_labels)[1] == pytest.approx(numerical, abs=1e-7)


def test_expected_f1_beats_likelihood_when_positives_are_rare():
    random = np.random.default_rng(0)
    gold_labels = random.random(2000) < 0.05
    features = (random.normal(size=2000) + gold_labels)[:, None]
    tuned, plain = (
        metrics.f1_score(
            gold_labels, model.fit(features, gold_labels).predict_proba(features)[:, 1] >= 0.5
        )
        for model in (ExpectedF1Regression(), LogisticRegression())
    )
    assert tuned > plain + 0.1
