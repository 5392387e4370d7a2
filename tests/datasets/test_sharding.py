"""Shards, including seeded property tests."""

import random

import polars as pl
import pytest

from implied.datasets import sharding
from implied.datasets.documents import Document, build_document_table
from implied.datasets.sharding import write_shards
from implied.files.parquet import read_parquet


@pytest.mark.parametrize("shards", [1, 3, 40])
def test_shards_deduplicate_and_count_documents(tmp_path, shards):
    distinct = [Document(f"a{n}", f"text {n}") for n in range(20)]
    paths = [tmp_path / f"{n}.parquet" for n in range(shards)]
    counts = write_shards([Document("z", "text 3"), Document("e", " "), *distinct[::-1]], paths)
    assert read_parquet(map(str, paths)).equals(build_document_table(distinct).sort("doc"))
    assert (counts["documents"], counts["duplicate documents"], counts["empty documents"]) == (
        20,
        1,
        1,
    )


@pytest.mark.parametrize("seed", range(5))
def test_shards_partition_distinct_texts_by_hash_range(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(sharding, "_BATCH_CHARACTERS", rng.randint(3_000, 30_000))
    documents = [Document(f"id{index}", f"text {rng.randrange(40)}") for index in range(60)]
    rng.shuffle(documents)
    paths = [tmp_path / f"{index}.parquet" for index in range(rng.randint(1, 7))]
    counts = write_shards(documents, paths)
    expected = {d.doc: d for d in sorted(documents, reverse=True)}  # the smallest id is kept
    for index, path in enumerate(paths):
        assert pl.read_parquet(path).rows() == [
            (doc, *expected[doc]) for doc in sorted(expected) if doc * len(paths) >> 64 == index
        ]
    assert (counts["documents"], counts["duplicate documents"]) == (
        len(expected),
        60 - len(expected),
    )
    assert sorted(tmp_path.iterdir()) == paths


@pytest.mark.parametrize("shard_count", [1, 2, 3, 7, 64])
def test_boundary_hashes_belong_to_exactly_one_shard(shard_count):
    boundaries = [(index << 64) // shard_count for index in range(shard_count + 1)]
    hashes = [
        value + step for value in boundaries for step in (-1, 0, 1) if 0 <= value + step < 2**64
    ]
    table = pl.DataFrame({"doc": hashes}, {"doc": pl.UInt64})
    masks = [sharding.is_in_shard("doc", index, shard_count) for index in range(shard_count)]
    assert table.select(pl.sum_horizontal(masks)).to_series().to_list() == [1] * len(hashes)
