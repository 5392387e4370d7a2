"""Divide a pool of data sets into training and test rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from implied.errors import ImpliedError
from implied.evaluation.folds import assign_folds
from implied.models.pool import Pool, Rows

_DEFAULT_REPEAT_COUNT = 5
_MAX_ROWS_FOR_REPEATS = 20_000  # with more labelled rows, one repeat has low enough variance


class Split(NamedTuple):
    """One fold of one repeat. `train` and `test` are row indices of the pool."""

    repeat: int
    fold: int
    seed: int
    train: Rows
    test: Rows


class CrossValidationConfig(NamedTuple):
    """A `repeat_count` of None is chosen by the size of the data."""

    fold_count: int
    repeat_count: int | None
    grouped: bool
    seed: int
    include_primary: bool = True  # whether to train on the primary data set's other folds


def iterate_splits(pool: Pool, config: CrossValidationConfig) -> Iterator[Split]:
    """Test on the primary data set. No auxiliary training row shares a passage with a test row."""
    if pool.primary.is_empty():
        raise ImpliedError("The data set has no instances: see instances/funnel.tsv.")
    trainable = pool.get_trainable_indices(config.include_primary)
    default_repeat_count = 1 if len(trainable) > _MAX_ROWS_FOR_REPEATS else _DEFAULT_REPEAT_COUNT
    for repeat in range(config.repeat_count or default_repeat_count):
        seed = int(np.random.SeedSequence([config.seed, repeat]).generate_state(1)[0])
        folds = _assign_primary_folds(pool, config, seed)
        for fold in np.unique(folds).tolist():
            test = np.flatnonzero(folds == fold)
            primary = np.intersect1d(np.flatnonzero(folds != fold), trainable)
            train = np.concatenate([primary, pool.get_auxiliary_indices(pool.group[test])])
            if not len(train):
                raise ImpliedError(
                    "Every labelled instance of `train_on` shares a group with the pairs that "
                    "it would score. Train on other data, or raise `folds`."
                )
            yield Split(repeat, fold, seed, train, test)


def _assign_primary_folds(pool: Pool, config: CrossValidationConfig, seed: int) -> Rows:
    if config.include_primary:
        return assign_folds(pool.primary, config.fold_count, config.grouped, seed)
    # Only the groups that overlap the training data are held out in turn. The rest are fold 0.
    group = pool.group[: len(pool.primary)]
    overlapping = np.unique(pool.overlaps[:, 0])
    fold = 1 + np.searchsorted(overlapping, group) % config.fold_count
    return np.asarray(np.where(np.isin(group, overlapping), fold, 0))
