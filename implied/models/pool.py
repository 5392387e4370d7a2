"""The rows of several labelled data sets, concatenated under one index."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from implied.datasets.groups import find_overlapping_groups
from implied.errors import ImpliedError

Rows = NDArray[np.int64]  # row indices


class Pool:
    """The instances of the `primary` data set, followed by those of the auxiliary training sets.

    `overlaps` has a row (primary group, auxiliary group) for groups that share a passage.
    """

    def __init__(self, instances: Sequence[pl.DataFrame], pairs: Sequence[pl.DataFrame] = ()):
        """Both arguments have one table per data set. A single data set needs no `pairs`."""
        tables, overlaps, first_group = [], [], 0
        for source, table in enumerate(instances):
            offset = pl.lit(first_group, pl.Int64)
            tables.append(
                table.select("instance", "label", group=pl.col("group") + offset, source=source)
            )
            if source:
                if not table["label"].count():
                    raise ImpliedError(
                        f"No label matches an instance of data set {source} of `train_on`. Run it "
                        "as `dataset`, with the target `labels`, to list the unlabelled instances."
                    )
                shared = find_overlapping_groups(pairs[0], pairs[source])
                shared = shared.join(table, left_on="other", right_on="group", how="semi")
                overlaps += shared.with_columns(pl.col("other") + offset).rows()
            first_group += 1 + int(table["group"].to_numpy().max(initial=0))
        self.table = pl.concat(tables)
        self.primary = instances[0]
        self.group = self.table["group"].to_numpy()
        self.label = self.table["label"].fill_null(False).to_numpy()
        self.overlaps = np.array(overlaps, np.int64).reshape(-1, 2)
        self._is_labelled = self.table["label"].is_not_null().to_numpy()
        self._is_auxiliary = np.arange(len(self.table)) >= len(self.primary)

    def stack_tables(self, tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
        """Concatenate one table per data set, keyed by `instance`, in the pool's row order."""
        keyed = (table.with_columns(source=source) for source, table in enumerate(tables))
        key = ["source", "instance"]
        stacked = self.table.select(key).join(
            pl.concat(keyed), on=key, how="left", maintain_order="left"
        )
        return stacked.drop(key)

    @cached_property
    def pretraining_indices(self) -> Rows:
        """The labelled auxiliary rows that overlap no primary group, so every split may use."""
        return self.get_auxiliary_indices(self.overlaps[:, 0])

    def get_trainable_indices(self, include_primary: bool) -> Rows:
        """Return the labelled rows. Raise unless they include both classes."""
        rows = np.flatnonzero(self._is_labelled & (self._is_auxiliary | include_primary))
        check_labels(self.label[rows], len(self.primary))
        return rows

    def get_auxiliary_indices(self, held_out_groups: Rows) -> Rows:
        """Return the labelled auxiliary rows that share no passage with `held_out_groups`."""
        related = self.overlaps[np.isin(self.overlaps[:, 0], held_out_groups), 1]
        is_unrelated = ~np.isin(self.group, related)
        return np.flatnonzero(self._is_auxiliary & self._is_labelled & is_unrelated)


def check_labels(labels: NDArray[np.bool_], instance_count: int) -> None:
    """Raise unless `labels` has both classes."""
    yes_count = int(labels.sum())
    if yes_count in (0, len(labels)):
        raise ImpliedError(
            f"Training needs both Yes and No labels, but for {instance_count} instances there are "
            f"{yes_count} labelled Yes and {len(labels) - yes_count} No. Run the target `labels`, "
            "fill in a copy of labels/unlabelled.tsv, and name that copy as `labels`."
        )
