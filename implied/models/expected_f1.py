"""Logistic regression that maximises expected F1 (Jansche 2005)."""

from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from implied.models.estimator import Floats, Labels

# Expected F1 keeps rising as the weights grow without bound. This penalty only keeps them finite.
PENALTY = 1e-5


def compute_objective(weights: Floats, inputs: Floats, labels: Labels) -> tuple[float, Floats]:
    """Return the penalised negative expected F1, and its gradient.

    With p = sigmoid(inputs · weights), F = 2 A / (n + M), where n counts the positives, A sums p
    over them, and M sums p over all items.
    """
    p = expit(inputs @ weights)
    denominator = labels.sum() + p.sum()
    f1 = 2 * p[labels].sum() / denominator
    gradient = inputs.T @ (p * (1 - p) * (2 * labels - f1)) / denominator
    return float(PENALTY * weights @ weights - f1), 2 * PENALTY * weights - gradient


class ExpectedF1Regression:
    """A binary classifier with scikit-learn's `fit` and `predict_proba`."""

    weights: Floats  # the intercept is last

    def fit(self, features: Floats, labels: Labels) -> Self:
        """The objective is not concave: start from maximum likelihood, scaled, and from zero."""
        maximum_likelihood = LogisticRegression().fit(features, labels)
        start = np.append(maximum_likelihood.coef_, maximum_likelihood.intercept_)
        data = (_append_intercept(features), labels)
        fits = [
            minimize(compute_objective, scale * start, data, jac=True, tol=1e-9)
            for scale in (0, 1, 5)
        ]
        self.weights = min(fits, key=lambda fit: fit.fun).x
        return self

    def predict_proba(self, features: Floats) -> Floats:
        """Return two columns: the probabilities of No and Yes."""
        yes = expit(_append_intercept(features) @ self.weights)
        return np.column_stack([1 - yes, yes])


def _append_intercept(features: Floats) -> Floats:
    return np.column_stack([features, np.ones(len(features))])
