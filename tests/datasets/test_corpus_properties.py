"""Seeded property tests: a corpus reader returns exactly the documents that were written."""

import csv
import gzip
import io
import json
import random
from collections import Counter
from xml.sax.saxutils import escape

import pytest

from implied.datasets.corpora.reading import read_corpus
from implied.datasets.corpora.skipping import SkipLog
from tests.support.data_files import make_tar, make_zip, read_documents, write_file

WORDS = ["Acme", "caf\xe9", "\U0001f600", '"sold"', "a,b", "x;y", "<&>", "\\n", "NA", "007", "it's"]
seeds = pytest.mark.parametrize("seed", range(4))


def generate_documents(rng, separators=(" ", "  ", "\t", "\n", "\n\n", "\xa0", "\u2028")):
    def generate_text():
        parts = (rng.choice(separators) + rng.choice(WORDS) for _ in range(rng.randrange(9)))
        return "Text" + "".join(parts)

    return [(f"d{index:02}", generate_text()) for index in range(rng.randint(2, 20))]


def serialize_documents(documents, suffix):
    records = [{"id": doc_id, "text": text} for doc_id, text in documents]
    if suffix == "json":
        return json.dumps(records, indent=1)
    if suffix == "jsonl":
        return "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    buffer = io.StringIO()
    csv.writer(buffer, delimiter={"csv": ",", "tsv": "\t"}[suffix]).writerows(
        [("id", "text"), *documents]
    )
    return buffer.getvalue()


@seeds
@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl"])
def test_table_round_trips_in_every_container(tmp_path, suffix, seed):
    documents = generate_documents(random.Random(seed))
    if suffix == "tsv":  # a multi-line cell with a tab is ambiguous, and raises an error
        documents = [(doc_id, text.replace("\t", " ")) for doc_id, text in documents]
    name, content = f"a.{suffix}", serialize_documents(documents, suffix).encode()
    files = {
        name: content,
        f"{name}.gz": gzip.compress(content),
        "a.zip": make_zip({name: content}),
        "a.tar.xz": make_tar({name: content}),
    }
    for file_name, file_content in files.items():
        assert read_documents(write_file(tmp_path / file_name, file_content)) == documents


@seeds
def test_rcv1_stories_round_trip(tmp_path, seed):
    documents = generate_documents(random.Random(seed), [" "])
    for doc_id, text in documents:
        story = f'<newsitem itemid="{doc_id}"><text><p>{escape(text)}</p></text></newsitem>'
        write_file(tmp_path / f"{doc_id}newsML.xml", story)
    assert read_documents(tmp_path) == documents


@seeds
def test_conllu_documents_round_trip(tmp_path, seed):
    documents, lines = generate_documents(random.Random(seed), [" "]), []
    for doc_id, text in documents:
        lines.append(f"\n# newdoc id = {doc_id}")
        for index, word in enumerate(text.split(), start=1):
            lines.append(f"{index}\t{word}\t_\tX\t_\t_\t{index - 1}\tdep\t_\t_")
    actual = read_documents(write_file(tmp_path / "a.conllu", "\n".join(lines)))
    assert [(doc_id, text.rstrip()) for doc_id, text in actual] == documents


@seeds
def test_every_line_is_either_read_or_skipped(tmp_path, seed):
    rng = random.Random(seed)
    documents = generate_documents(rng)
    lines = serialize_documents(documents, "jsonl").split("\n")
    damaged = sorted(rng.sample(range(len(lines)), len(lines) // 2))
    for index in damaged:
        lines[index] = lines[index][: rng.randrange(2, len(lines[index]))]
    path, skips = write_file(tmp_path / "a.jsonl", "\n".join(lines)), SkipLog(1)
    actual = [document[:2] for document in read_corpus(path, Counter(), skips=skips)]
    assert actual == [document for index, document in enumerate(documents) if index not in damaged]
    assert [entry.place for entry in skips.entries] == [f"{path}, line {i + 1}" for i in damaged]
