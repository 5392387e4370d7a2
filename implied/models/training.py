"""The training recipe that cross-validation, the `train` rule and `train_recognizer` share."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl
from joblib import Parallel

from implied.models.estimator import RelationEstimator, build_gold_labels
from implied.models.pool import Pool, Rows
from implied.models.storage.card import Card


class Training:
    """An unfitted `estimator` with its examples. `table` has one row per row of `pool`."""

    def __init__(
        self,
        estimator: RelationEstimator[Any],
        pool: Pool,
        table: pl.DataFrame,
        word_shards: Iterable[pl.DataFrame] = (),
        link_shards: Iterable[pl.DataFrame] = (),
    ) -> None:
        self.estimator, self.pool, self.table = estimator, pool, table
        self.examples = estimator.build_examples(table, word_shards, link_shards)
        self.gold = build_gold_labels(pool.label, pool.group, estimator.seed)

    def pretrain(self, rows: Rows, parallel: Parallel) -> RelationEstimator[Any]:
        """Pretrain on those of `rows` that are among the pool's `pretraining_indices`."""
        rows = np.intersect1d(rows, self.pool.pretraining_indices)
        return self.estimator.pretrain(self.examples, self.gold, rows, parallel)

    def fit(self, rows: Rows, thread_count: int = 1) -> RelationEstimator[Any]:
        """Pretrain, then fit on all of `rows`."""
        pretrained = self.pretrain(rows, Parallel(n_jobs=thread_count, mmap_mode="c"))
        return pretrained.fit(self.examples, self.gold, rows)


def describe_training_data(pool: Pool, rows: Rows, sources: Sequence[Card]) -> list[Card]:
    """Return a card's `trained_on`: the `sources` that have `rows`, with their label counts."""
    counts = pool.table[rows].group_by("source").agg(pl.len(), pl.sum("label")).sort("source")
    return [
        sources[source] | {"relations": row_count, "yes": yes_count}
        for source, row_count, yes_count in counts.rows()
    ]


def describe_source(name: str, layout: str, labelled: pl.DataFrame) -> Card:
    """Return one of the `sources` of `describe_training_data`."""
    labellers = ", ".join(labelled["labelled_by"].drop_nulls().unique().sort())
    return {"data": name, "layout": layout, "labelled_by": labellers}
