"""Predictions from fewer training groups, for a learning curve."""

from collections.abc import Callable

import numpy as np
import polars as pl

from implied.evaluation.splits import Split
from implied.models.pool import Pool

_GROUP_FRACTIONS = [0.03, 0.1, 0.3]


def predict_learning_curve(
    pool: Pool,
    splits: list[Split],
    predictions: pl.DataFrame,
    configuration: str,
    validate: Callable[[list[Split]], pl.DataFrame],
) -> pl.DataFrame:
    """Return the first repeat's predictions per fraction of the groups, by mean `training` size.

    A fraction is skipped if some fold would have fewer than two training groups.
    """

    def add_training_size(table: pl.DataFrame, splits: list[Split]) -> pl.DataFrame:
        size = round(np.mean([len(split.train) for split in splits]))
        return table.filter(repeat=0, configuration=configuration).with_columns(training=size)

    first_repeat = [split for split in splits if split.repeat == 0]
    tables = [add_training_size(predictions, first_repeat)]
    for fraction in _GROUP_FRACTIONS if pool.primary["label"].count() else []:
        subsampled = [_subsample_groups(pool, split, fraction) for split in first_repeat]
        if all(len(np.unique(pool.group[split.train])) >= 2 for split in subsampled):
            tables.append(add_training_size(validate(subsampled), subsampled))
    return pl.concat(tables)


def _subsample_groups(pool: Pool, split: Split, fraction: float) -> Split:
    """Keep about `fraction` of the training groups. The samples of one seed are nested."""
    group_random_values = np.random.default_rng(split.seed).random(pool.group.max() + 1)
    is_kept = group_random_values[pool.group[split.train]] <= fraction
    return split._replace(train=split.train[is_kept])
