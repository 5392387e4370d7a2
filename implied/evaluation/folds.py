"""Assign instances to folds."""

import numpy as np
import polars as pl
from sklearn.model_selection import GroupKFold

from implied.errors import ImpliedError
from implied.models.pool import Rows


def assign_folds(instances: pl.DataFrame, fold_count: int, grouped: bool, seed: int) -> Rows:
    """Return each instance's fold. An unlabelled one follows its group, so it is held out too."""
    unit = instances["group" if grouped else "instance"].to_numpy()
    labelled = np.unique(unit[instances["label"].is_not_null().to_numpy()])
    if len(labelled) < fold_count:
        raise ImpliedError(
            f"{fold_count} folds need as many {'groups' if grouped else 'instances'} with a label, "
            f"but there are {len(labelled)}. Lower `folds`, or label more instances."
        )
    folds: Rows = unit.astype(np.int64) % fold_count
    splitter = GroupKFold(fold_count, shuffle=True, random_state=seed)
    for fold, (_, held_out) in enumerate(splitter.split(labelled, groups=labelled)):
        folds[np.isin(unit, labelled[held_out])] = fold
    return folds
