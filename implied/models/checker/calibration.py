"""Map the logits of a Hypothesis's claims to probabilities of support."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
lazy from sklearn.linear_model import LogisticRegression


class Calibration(NamedTuple):
    """P(supported) = sigmoid(-(slope * logit + length_slope * log(claim count) + intercept)).

    A Hypothesis has the probability of its worst claim. The highest of many logits is high by
    chance, and the term in the claim count corrects that.
    """

    slope: float = 1.0
    length_slope: float = 0.0
    intercept: float = 0.0

    @classmethod
    def fit(
        cls, logits: Sequence[Sequence[float]], supported: Sequence[bool], weights: Sequence[float]
    ) -> Self:
        """Fit on whole responses: `logits` has the held-out claim logits of each one."""
        inputs = np.array([(max(claims), np.log(len(claims))) for claims in logits])
        labels = np.logical_not(supported)
        model = LogisticRegression().fit(inputs, labels, weights)
        if model.coef_[0, 1] > 0:  # length alone must not lower a score
            model.fit(inputs * [1, 0], labels, weights)
        slope, length_slope = model.coef_[0].tolist()
        return cls(slope, length_slope, float(model.intercept_[0]))

    def compute_probabilities(self, logits: Sequence[float]) -> NDArray[np.float64]:
        """Return the probability of support of each claim of one Hypothesis."""
        offset = self.length_slope * np.log(max(1, len(logits))) + self.intercept
        return np.asarray(expit(-(self.slope * np.array(logits) + offset)))
