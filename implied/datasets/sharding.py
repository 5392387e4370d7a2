"""Deduplicate documents and divide them into shards, without holding them all in memory."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl

from implied.datasets.documents import DOCUMENTS, Document, build_document_table
from implied.files.atomic import get_partial_prefix
from implied.files.parquet import scan_parquet

_BATCH_CHARACTERS = 30_000_000
_ROW_GROUP_SIZE = 250  # documents; small, so that a reader can load part of a shard


def write_shards(documents: Iterable[Document], shards: Sequence[Path]) -> Counter[str]:
    """Write each distinct text once, under the first of its ids in alphabetical order.

    A shard is a range of hashes, so a document's shard does not depend on the other documents.
    """
    counts: Counter[str] = Counter()
    stream = iter(documents)
    with tempfile.TemporaryDirectory(prefix=get_partial_prefix(), dir=shards[0].parent) as scratch:
        batches = [DOCUMENTS.to_frame().lazy()]
        while batch := _take_batch(stream):
            nonempty = [document for document in batch if document.text.strip()]
            counts["documents read"] += len(batch)
            counts["empty documents"] += len(batch) - len(nonempty)
            path = Path(scratch, f"{len(batches)}.parquet")
            # Sorted, in small row groups, so that each shard reads only its own part.
            build_document_table(nonempty).sort("doc").write_parquet(
                path, row_group_size=_ROW_GROUP_SIZE
            )
            batches.append(scan_parquet(path))
        for index, path in enumerate(shards):
            in_shard = is_in_shard("doc", index, len(shards))
            shard = pl.concat(batches).filter(in_shard).sort("doc", "doc_id").collect()
            distinct = shard.unique("doc", keep="first", maintain_order=True)
            distinct.write_parquet(path, row_group_size=_ROW_GROUP_SIZE)
            counts["duplicate documents"] += len(shard) - len(distinct)
            counts["documents"] += len(distinct)
    ids = scan_parquet(shards).select("doc_id").collect()["doc_id"]
    counts["documents whose id another has too"] = len(ids.filter(ids.is_duplicated()))
    return counts


def is_in_shard(column: str, index: int, shard_count: int) -> pl.Expr:
    """Whether the 64-bit hash in `column` is in range `index` of `shard_count` equal ranges."""
    low, high = ((boundary << 64) // shard_count for boundary in (index, index + 1))
    return pl.col(column).is_between(pl.lit(low, pl.UInt64), pl.lit(high - 1, pl.UInt64))


def _take_batch(documents: Iterator[Document]) -> list[Document]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.tree or document.text) + 500  # the memory overhead of a record
        if size >= _BATCH_CHARACTERS:
            break
    return batch
