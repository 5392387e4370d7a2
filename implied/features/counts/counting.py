"""Count the relations and lemmas of a corpus shard, and sum the shards' counts."""

import polars as pl

from implied.files.parquet import read_batches, write_batches

RELATION_KEY = ["predicate", "argument"]

_BATCH_RELATIONS = 2_000_000


def write_postings(relations: str, path: str) -> int:
    """Write `count_postings` of the Parquet file `relations` to `path`, in batches."""
    return write_batches(
        map(count_postings, read_batches(relations, pl.len(), _BATCH_RELATIONS)), path
    )


def count_postings(relations: pl.DataFrame) -> pl.DataFrame:
    """Count the explicit links of each `predicate` and `argument` in each `doc`.

    Two tokens count once even if linked in two roles; the extractor emits such rows consecutively.
    The result is unordered, since sorting would double the time.
    """
    link = pl.col("doc", "predicate_token", "argument_token", "predicate")
    occurrences = relations.filter(pl.any_horizontal(link.ne_missing(link.shift()))).lazy()
    counts = occurrences.group_by(*RELATION_KEY, "doc").agg(count=pl.len())
    return counts.collect(engine="streaming")


def count_unigrams(tokens: pl.LazyFrame) -> pl.DataFrame:
    """Count the occurrences of each `lemma`, excluding punctuation."""
    words = tokens.filter(pl.col("upos") != "PUNCT")
    return words.group_by("lemma").agg(count=pl.len()).sort("lemma").collect(engine="streaming")


def sum_counts(counts: pl.LazyFrame, key: list[str]) -> pl.LazyFrame:
    """Sum `count` by `key` as 64-bit integers, sorted by `key`."""
    return counts.group_by(key).agg(pl.col("count").cast(pl.Int64).sum()).sort(key)
