"""Compute and summarize the feature table."""

from collections.abc import Iterable
from numbers import Real
from typing import cast

import numpy as np
import polars as pl

from implied.errors import ImpliedError
from implied.features.evidence import Evidence
from implied.features.sets import PAPER, find_feature


def compute_feature_table(evidence: Evidence, names: Iterable[str]) -> pl.DataFrame:
    """Return `instance` and a float column for each of `names`. Null is a missing value."""
    instances = evidence.instances.select("instance")
    if instances.is_empty():
        return instances.hstack(pl.DataFrame(schema=dict.fromkeys(names, pl.Float64)))
    return instances.with_columns(_compute_column(evidence, name) for name in names)


def summarize_features(features: pl.DataFrame) -> pl.DataFrame:
    """Return each feature's number in the paper, category, mean, and missing and zero fractions."""
    rows = [
        {
            "number": PAPER.index(column.name) + 1 if column.name in PAPER else None,
            "feature": column.name,
            "category": find_feature(column.name).category,
            "missing": column.is_null().mean(),
            "zero": column.eq_missing(0).mean(),
            "mean": column.mean(),
        }
        for column in features.drop("instance")
    ]
    return pl.DataFrame(
        rows, schema_overrides=dict.fromkeys(["missing", "zero", "mean"], pl.Float64)
    )


def _compute_column(evidence: Evidence, name: str) -> pl.Series:
    result: object = find_feature(name).compute(evidence)
    if isinstance(result, list):  # Polars would take the first item's type for them all
        result = [float(item) if isinstance(item, Real | np.bool_) else item for item in result]
    values = pl.Series(name, cast(pl.Series, result), strict=False)
    is_numeric = values.dtype.is_numeric() or values.dtype in (pl.Boolean, pl.Null)
    if len(values) != len(evidence.instances) or not is_numeric:
        raise ImpliedError(
            f"The feature '{name}' gave {len(values)} values of type {values.dtype}. It must give "
            f"a number, a boolean or null for each of the {len(evidence.instances)} instances."
        )
    values = values.cast(pl.Float64).fill_nan(None)
    if values.is_infinite().any():
        raise ImpliedError(f"The feature '{name}' gave an infinite value. Give null instead.")
    return values
