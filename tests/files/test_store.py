import polars as pl
import pytest

from implied.syntax.parsing import store
from implied.syntax.parsing.store import ParseStore
from implied.syntax.tokens import TOKENS
from tests.support.trees import tree


def build_documents(*docs):
    return pl.DataFrame({"doc": docs, "text": "word"}, schema_overrides={"doc": pl.UInt64})


def parse_batch(batch):
    """Document 9 has no words."""
    parsed = [tree(f"w{doc}/NN/0/root x/NN/1/dep", doc=doc) for doc in batch["doc"] if doc != 9]
    return pl.concat([TOKENS.to_frame(), *parsed])


def fail_on_load():
    raise AssertionError("the parser was loaded")


def test_each_text_is_parsed_once_for_each_parser(tmp_path):
    parses = ParseStore(tmp_path, {"parser": "a"})
    assert parses.add_missing(build_documents(1, 5, 9), lambda: parse_batch).parsed == 3
    assert parses.add_missing(build_documents(5, 2**64 - 1), lambda: parse_batch).parsed == 1
    assert parses.add_missing(build_documents(9, 1, 2**64 - 1), fail_on_load).parsed == 0
    assert parses.tokens(build_documents(9, 5, 1)["doc"]).equals(parse_batch(build_documents(1, 5)))
    assert (
        ParseStore(tmp_path, {"parser": "b"})
        .add_missing(build_documents(1), lambda: parse_batch)
        .parsed
        == 1
    )


def test_a_failure_keeps_finished_segments(tmp_path, monkeypatch):
    def interrupt_on_doc_3(batch):
        if 3 in batch["doc"]:
            raise KeyboardInterrupt
        return parse_batch(batch)

    monkeypatch.setattr(store, "SEGMENT_CHARACTERS", 4)
    parses = ParseStore(tmp_path, {})
    with pytest.raises(KeyboardInterrupt):
        parses.add_missing(build_documents(1, 2, 3), lambda: interrupt_on_doc_3)
    assert parses.add_missing(build_documents(1, 2, 3), lambda: parse_batch).parsed == 1


def test_a_text_that_two_runs_stored_is_read_once(tmp_path):
    parses = ParseStore(tmp_path, {})

    def load_while_another_run_finishes():
        parses.add_missing(build_documents(1), lambda: parse_batch)
        return parse_batch

    parses.add_missing(build_documents(1, 2), load_while_another_run_finishes)
    assert len(list(parses.directory.glob("*.parquet"))) == 2
    assert parses.tokens(build_documents(1)["doc"]).equals(parse_batch(build_documents(1)))


def flip_bit(content, index):
    return content[:index] + bytes([content[index] ^ 1]) + content[index + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: flip_bit(content, content.index(b"w1")),  # still decodes
    ],
)
def test_damaged_segment_is_computed_again(tmp_path, damage):
    parses = ParseStore(tmp_path, {})
    parses.add_missing(build_documents(1, 2), lambda: parse_batch)
    (segment,) = parses.directory.glob("*.parquet")
    parses.add_missing(build_documents(3), lambda: parse_batch)
    segment.write_bytes(damage(segment.read_bytes()))
    assert parses.add_missing(build_documents(1, 2, 3), lambda: parse_batch).parsed == 2
    assert parses.tokens(build_documents(1, 2, 3)["doc"]).equals(
        parse_batch(build_documents(1, 2, 3))
    )


def test_pruning_keeps_segments_valid_and_deletes_damaged_ones(tmp_path):
    parses = ParseStore(tmp_path, {})
    parses.add_missing(build_documents(1, 2), lambda: parse_batch)
    (parses.directory / f"{1:016x}-{2:016x}-empty.parquet").touch()
    assert store.prune_parses(parses.directory, build_documents(2)["doc"]) == 1
    assert len(list(parses.directory.glob("*.parquet"))) == 1
    assert parses.add_missing(build_documents(2), fail_on_load).parsed == 0
