"""Group pairs that must stay on the same side of a split."""

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def assign_groups(pairs: pl.DataFrame) -> pl.DataFrame:
    """Add `group`: the connected component of pairs that share a Text, a Hypothesis or a topic."""
    rows = pairs.with_row_index("pair")
    topics = rows.drop_nulls("topic").select("pair", passage="#" + pl.col("topic"))
    links = pl.concat([_normalize_passages(rows, "pair"), topics])
    passage_nodes = len(pairs) - 1 + links["passage"].rank("dense").to_numpy()
    node_count = len(pairs) + len(links)
    graph = coo_array(
        (np.ones(len(links)), (links["pair"].to_numpy(), passage_nodes)), (node_count, node_count)
    )
    _, component = connected_components(graph, directed=False)
    return pairs.with_columns(group=component[: len(pairs)])


def find_overlapping_groups(pairs: pl.DataFrame, other_pairs: pl.DataFrame) -> pl.DataFrame:
    """Pair each `group` of `pairs` with each `other` group that shares a Text or Hypothesis."""
    others = _normalize_passages(other_pairs, "group").rename({"group": "other"})
    return (
        _normalize_passages(pairs, "group")
        .join(others, on="passage")
        .select("group", "other")
        .unique()
    )


def _normalize_passages(pairs: pl.DataFrame, key: str) -> pl.DataFrame:
    """Case, spacing and punctuation are ignored, since RTE reuses passages with small edits."""
    passages = pl.concat(pairs.select(key, passage=column) for column in ("text", "hypothesis"))
    letters = pl.col("passage").str.to_lowercase().str.replace_all(r"\W+", "")
    distinct = passages.select("passage").drop_nulls().unique().with_columns(letters=letters)
    return passages.join(distinct, on="passage").select(key, passage="letters").unique()
