"""Convert tables of relations into the input arrays of the neural recogniser."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from implied.models.encoder.encodings import TOKEN_COLUMNS
from implied.models.estimator import Floats
from implied.models.neural.pair_scorer import EncodedInstances
lazy from implied.models.pool import Rows


@dataclass(frozen=True)
class Examples:
    """Each array has one row per relation."""

    encoded: EncodedInstances
    is_instance: NDArray[np.bool_]  # the pair scorers read instances only
    hypothesis: Floats  # the features that need a Hypothesis; NaN without one
    paper: Floats  # the paper's features

    def has_hypothesis(self, rows: Rows) -> NDArray[np.bool_]:
        """Return a mask over `rows`."""
        return np.asarray(~np.isnan(self.hypothesis[rows]).all(axis=1))

    def stack_inputs(self, rows: Rows, scores: Floats, with_hypothesis: bool) -> Floats:
        """Return a meta-classifier's input matrix: the pair `scores`, then the features."""
        hypothesis = [self.hypothesis[rows]] if with_hypothesis else []
        return np.column_stack([scores, *hypothesis, self.paper[rows]])


def build_examples(
    relations: pl.DataFrame,
    columns: dict[str, list[str]],
    word_shards: Iterable[pl.DataFrame],
    link_shards: Iterable[pl.DataFrame],
) -> Examples:
    """`relations` has the alignment table's columns and `columns`. Only instances are encoded."""
    # An empty shard has no vector length. A word or a link may occur in several shards.
    words, links = (list(filter(len, shards)) for shards in (word_shards, link_shards))
    features = relations.select(pl.col(*columns["paper"], *columns["context"]).cast(pl.Float32))
    encoded = EncodedInstances(
        words=_concatenate_column(words, "vector"),
        attention=_concatenate_column(links, "attention"),
        predicate=_find_indices(words, relations.select("doc", token="predicate_token")),
        argument=_find_indices(words, relations.select("doc", token="argument_token")),
        link=_find_indices(links, relations.select("doc", *TOKEN_COLUMNS)),
        text=relations["doc"].rank("dense").to_numpy().astype(np.int64),
        features=features.to_numpy(),
    )
    return Examples(
        encoded,
        is_instance=(relations["status"] == "instance").to_numpy(),
        hypothesis=relations.select(columns["hypothesis"]).to_numpy(),
        paper=relations.select(columns["paper"]).to_numpy(),
    )


def _concatenate_column(shards: list[pl.DataFrame], column: str) -> NDArray[Any]:
    return np.concatenate([shard[column].to_numpy() for shard in shards] or [np.zeros((0, 0))])


def _find_indices(shards: list[pl.DataFrame], keys: pl.DataFrame) -> Rows:
    """Return the first index of each row of `keys` in the concatenated `shards`, or -1."""
    stored = pl.concat([keys.clear(), *(shard.select(keys.columns) for shard in shards)])
    indexed = stored.with_row_index().unique(keys.columns, keep="first")
    joined = keys.join(indexed, on=keys.columns, how="left", maintain_order="left")
    return joined["index"].cast(pl.Int64).fill_null(-1).to_numpy()
