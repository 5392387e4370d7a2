"""The registry of built-in features."""

from collections.abc import Callable
from typing import NamedTuple

lazy import polars as pl

lazy from implied.features.evidence import Evidence

type Compute = Callable[[Evidence], pl.Series]


class Feature(NamedTuple):
    """A feature function and its category, which the ablation sets use."""

    category: str
    compute: Compute  # a number, a boolean or null for each instance, in their order


FEATURES: dict[str, Feature] = {}


def feature(category: str) -> Callable[[Compute], Compute]:
    """Declare a feature, named after its function."""

    def register_feature(compute: Compute) -> Compute:
        FEATURES[compute.__name__] = Feature(category, compute)
        return compute

    return register_feature
