"""Replace the words and documents in corpus tables with integers, so that a model holds no text."""

import polars as pl

from implied.datasets.documents import hash_text


def hash_words(table: pl.LazyFrame) -> pl.LazyFrame:
    """Replace each string in `table` with its `hash_text`, which no library version affects."""

    def hash_column(name: str) -> pl.Expr:
        distinct = table.select(name).drop_nulls().unique().collect(engine="streaming")[name]
        hashes = pl.Series(map(hash_text, distinct), dtype=pl.UInt64)
        return pl.col(name).replace_strict(distinct, hashes, default=None, return_dtype=pl.UInt64)

    schema = table.collect_schema()
    return table.with_columns(hash_column(name) for name in schema if schema[name] == pl.String)


def rank_documents(postings: pl.LazyFrame) -> pl.LazyFrame:
    """Replace `doc`, a hash that would confirm a guessed document, with its rank."""
    return postings.with_columns(pl.col("doc").rank("dense").cast(pl.UInt64))
