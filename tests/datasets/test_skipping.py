"""A malformed document is skipped and listed, up to a fraction of its corpus."""

from collections import Counter

import pytest

from implied.datasets.corpora.combining import read_corpora
from implied.datasets.corpora.skipping import SkipLog
from implied.errors import ImpliedError
from tests.support.data_files import CONLLU, STORY, make_zip, write_file


def read_with_skips(max_fraction, *paths):
    skips = SkipLog(max_fraction)
    documents = read_corpora({path.name: path for path in paths}, Counter(), {}, skips)
    return [document.doc_id for document in documents], skips.entries


@pytest.mark.parametrize(
    ("name", "content", "kept", "reason"),
    [
        ("9newsML.xml", STORY[:-9], [], "9newsML.xml cannot be read as XML"),
        ("9newsML.xml", "<html/>", [], "9newsML.xml is not an RCV1 story"),
        ("b.txt", b"caf\xe9", [], "b.txt is not utf-8 text"),
        ("b.jsonl", '{"text": \n{"text": "B."}', ["b.jsonl#2"], "b.jsonl, line 1: not JSON"),
        ("b.json", '[{"text": 5}, {"doc_id": "x", "text": "B."}]', ["x"], "record 1: `text` must"),
        ("b.csv", "id,text\n1,Yes, it fell.\n2,B.", ["2"], "b.csv, line 2: the header has 2"),
        ("b.conllu", CONLLU.replace("4\tnsubj", "9\tnsubj"), ["second"], "line 2: HEAD is '9'"),
    ],
    ids=range(7),
)
def test_one_malformed_document(tmp_path, name, content, kept, reason):
    path = write_file(tmp_path / "a.zip", make_zip({"a.txt": "A.", name: content, "c.txt": "C."}))
    ids, (skipped,) = read_with_skips(0.5, path)
    assert ids == ["a.txt", *kept, "c.txt"]
    assert (skipped.kind, skipped.place.startswith(f"{path}/{name}")) == ("malformed", True)
    assert reason in skipped.reason


def test_max_fraction_applies_to_each_corpus(tmp_path):
    bad = write_file(tmp_path / "bad.jsonl", '{"text": "A."}\n' * 198 + "{]\n" * 2)
    good = write_file(tmp_path / "good.jsonl", '{"text": "A."}\n' * 900)
    assert len(read_with_skips(0.01, good, bad)[0]) == 1098
    with pytest.raises(ImpliedError, match=r"line 200: not JSON.*\n.*2 of 200, .*`max_skipped`"):
        read_with_skips(0.009, good, bad)


def test_truncated_table_raises(tmp_path):
    with pytest.raises(ImpliedError, match="is not utf-8"):
        read_with_skips(
            1, write_file(tmp_path / "a.csv", b"text\n" + b"A.\n" * 9999 + b"caf\xe9\nB.\n")
        )


def test_archive_members_are_read_without_extraction(tmp_path):
    path = write_file(
        tmp_path / "in/a.zip", make_zip({"../a.txt": "A.", f"{tmp_path}/b.txt": "B."})
    )
    assert read_with_skips(0, path)[0] == ["a.txt", f"{tmp_path}/b.txt"[1:]]
    assert list(tmp_path.rglob("*.txt")) == []
