"""A logistic regression whose regularization and inputs are selected on inner folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import expit
lazy from sklearn.linear_model import LogisticRegression

from implied.models.estimator import Floats, Labels
lazy from implied.models.pool import Rows

_INVERSE_PENALTIES = [0.03, 0.3, 3.0]  # reciprocals of scikit-learn's `alpha`


@dataclass(frozen=True)
class MetaClassifier:
    """A fitted linear model. A missing input is imputed with its training `mean`."""

    mean: Floats
    weights: Floats
    intercept: float

    def predict_log_odds(self, inputs: Floats) -> Floats:
        """Return the log-odds of Yes for each row of `inputs`."""
        return np.asarray(np.nan_to_num(inputs - self.mean) @ self.weights + self.intercept)

    def predict_proba(self, inputs: Floats) -> Floats:
        """Return the probability of Yes for each row of `inputs`."""
        return np.asarray(expit(self.predict_log_odds(inputs)))


def select_meta_classifier(
    inputs: Floats, labels: Labels, inner_fold: Rows, widths: Sequence[int]
) -> MetaClassifier:
    """Fit with the penalty and width (count of leading inputs) of least out-of-fold log loss."""

    def compute_held_out_loss(setting: tuple[int, float]) -> float:
        loss = 0.0
        for held_out in (inner_fold == fold for fold in np.unique(inner_fold)):
            model = _fit_regression(inputs[~held_out], labels[~held_out], *setting)
            log_odds = model.predict_log_odds(inputs[held_out])
            loss += np.logaddexp(0, np.where(labels[held_out], -log_odds, log_odds)).sum()
        return loss

    best_setting = min(product(widths, _INVERSE_PENALTIES), key=compute_held_out_loss)
    return _fit_regression(inputs, labels, *best_setting)


def _fit_regression(
    inputs: Floats, labels: Labels, width: int, inverse_penalty: float
) -> MetaClassifier:
    value_counts = np.maximum(np.count_nonzero(~np.isnan(inputs), axis=0), 1)
    mean = np.nansum(inputs, axis=0) / value_counts
    centred = np.nan_to_num(inputs - mean)
    deviation = np.sqrt(np.square(centred).sum(axis=0) / value_counts)
    is_used = (deviation > 1e-9) & (np.arange(len(mean)) < width)
    scale = np.divide(1, deviation, out=np.zeros_like(mean), where=is_used)
    # One Yes and one No at the mean keep the fit defined on a sample of one class.
    model = LogisticRegression(alpha=1 / inverse_penalty, solver="newton-cholesky").fit(
        np.vstack([centred * scale, np.zeros((2, len(mean)))]), np.append(labels, [False, True])
    )
    return MetaClassifier(mean, model.coef_[0] * scale, float(model.intercept_[0]))
