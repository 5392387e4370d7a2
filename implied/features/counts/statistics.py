"""Query corpus counts, reading only the requested keys."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from implied.features.counts.counting import RELATION_KEY
from implied.features.counts.hashed import hash_words, rank_documents

GIVEN_KEY = ["given_predicate", "given_argument"]

_SHIFT = 1 << 32

type Integers = NDArray[np.int64]


@dataclass(frozen=True)
class CorpusStatistics:
    """Lazy tables of a corpus's explicit relations and lemmas."""

    postings: pl.LazyFrame  # predicate, argument, doc, count
    relation_counts: pl.LazyFrame  # predicate, argument, count
    unigrams: pl.LazyFrame  # lemma, count
    is_hashed: bool = False  # the tables hold `hash_text` of each word, as in a model

    def hash_tables(self) -> Self:
        """Return the same statistics without the text of any word or the hash of any document."""
        return replace(
            self,
            postings=rank_documents(hash_words(self.postings)),
            relation_counts=hash_words(self.relation_counts),
            unigrams=hash_words(self.unigrams),
            is_hashed=True,
        )

    def encode_words(self, queries: pl.DataFrame) -> pl.LazyFrame:
        """Convert the string columns of `queries` so that they join with the tables."""
        return hash_words(queries.lazy()) if self.is_hashed else queries.lazy()

    def cooccurrence(self, queries: pl.DataFrame) -> pl.DataFrame:
        """Add `probability` = |D(relation) ∩ D(given relation)| / |D(given relation)|.

        D is the set of documents that state a relation. Null if D(given relation) is empty.
        """
        distinct = queries.select(*RELATION_KEY, *GIVEN_KEY).unique()
        given = distinct.select(GIVEN_KEY).rename(dict(zip(GIVEN_KEY, RELATION_KEY, strict=True)))
        relations = pl.concat([distinct.select(RELATION_KEY), given])
        keys = relations.unique().with_row_index("key")
        pairs = (
            relations.join(keys, on=RELATION_KEY, maintain_order="left")["key"]
            .to_numpy()
            .reshape(2, -1)
        )
        documents, boundaries = self._load_postings(keys)
        size = pl.Series(np.diff(boundaries)[pairs[1]])
        shared = pl.Series(_count_overlaps(documents, boundaries, pairs))
        probabilities = distinct.with_columns(probability=pl.when(size > 0).then(shared / size))
        return queries.join(probabilities, on=[*RELATION_KEY, *GIVEN_KEY], maintain_order="left")

    @cached_property
    def _document_indices(self) -> pl.DataFrame:
        distinct = self.postings.select("doc").unique().collect(engine="streaming")
        return distinct.with_row_index("doc_index")

    def _load_postings(self, keys: pl.DataFrame) -> tuple[Integers, Integers]:
        """Return the document indices of all `keys`, concatenated, and each key's start offset."""
        postings = self.postings.join(self.encode_words(keys), on=RELATION_KEY).join(
            self._document_indices.lazy(), on="doc"
        )
        # As one integer, a posting takes half the memory, and sorts many times faster.
        packed = postings.select(pl.col("key").cast(pl.Int64) * _SHIFT + pl.col("doc_index"))
        values = packed.collect(engine="streaming").to_series().to_numpy(writable=True)
        values.sort()
        boundaries = values.searchsorted(np.arange(len(keys) + 1) * _SHIFT)
        values &= _SHIFT - 1
        return values, boundaries


def _count_overlaps(
    documents: Integers, boundaries: Integers, pairs: NDArray[np.uint32]
) -> Integers:
    """Count the documents shared by the two keys in each column of `pairs`.

    The documents of the more frequent key are marked once, so each pair costs only the length of
    its shorter list.
    """
    sizes = np.diff(boundaries)[pairs]
    shorter, longer = np.where(sizes[0] <= sizes[1], pairs, pairs[::-1])
    shared = np.zeros(len(shorter), np.int64)
    last_key = np.full(documents.max(initial=0) + 1, -1, np.int32)
    starts, marked_key = boundaries.tolist(), -1
    order = np.argsort(longer)
    order = order[sizes.min(axis=0)[order] > 0]
    for column, short, long in np.stack([order, shorter[order], longer[order]], 1).tolist():
        if long != marked_key:
            last_key[documents[starts[long] : starts[long + 1]]] = marked_key = long
        shared[column] = np.count_nonzero(
            last_key[documents[starts[short] : starts[short + 1]]] == long
        )
    return shared
