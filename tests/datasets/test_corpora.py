import bz2
import gzip
import io
import json
import lzma
from collections import Counter
from compression import zstd

import polars as pl
import pytest

from implied.datasets.corpora import reading as corpus
from implied.datasets.corpora.combining import read_corpora
from implied.datasets.corpora.skipping import SkipLog
from implied.errors import ImpliedError
from tests.support.data_files import (
    STORY,
    make_tar,
    make_zip,
    read_documents,
    write_file,
)

DAYS = {"19960820": {"1newsML.xml": 1, "2newsML.xml": 2}, "19960821": {"3newsML.xml": 3}}
NOTES = {"codes/topic_codes.txt": b"C11\tSTRATEGY", "README.txt": b"About.", "MD5SUMS": b"00"}
RECORDS = [
    {"id": "007", "text": 'He said "no",\nthen left.'},
    {"id": "NA", "text": "Caf\xe9s close."},
]


def make_rcv1_files(form):
    days = {
        day: {name: STORY.format(n).encode("latin-1") for name, n in stories.items()}
        for day, stories in DAYS.items()
    }
    if "zips" in form:
        files = {f"{day}.zip": make_zip(stories) for day, stories in days.items()}
    else:
        files = {f"{day}/{name}": story for day in days for name, story in days[day].items()}
    files = NOTES | files | {"__MACOSX/._1newsML.xml": b"\0"}
    return (
        {"rcv1.tar.xz": make_tar({f"./rcv1/{k}": v for k, v in files.items()})}
        if "tar" in form
        else files
    )


@pytest.mark.parametrize("form", ["directories", "zips", "tar", "tar of zips"])
def test_rcv1(tmp_path, form):
    written = [
        write_file(tmp_path / name, content) for name, content in make_rcv1_files(form).items()
    ]
    text = "Mill {} sold.\n\nThe caf\xe9 & mill were sold.\n\nPrices rose."
    expected = [(str(n), text.format(n)) for n in (1, 2, 3)]
    assert read_documents(written[0] if "tar" in form else tmp_path) == expected
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == set(written)


def test_codes_directory_is_read_outside_rcv1(tmp_path):
    write_file(tmp_path / "codes/civil.txt", "Article one.")
    assert read_documents(tmp_path) == [("codes/civil.txt", "Article one.")]


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [
        ("", bytes),
        (".gz", gzip.compress),
        (".bz2", bz2.compress),
        (".xz", lzma.compress),
        (".zst", zstd.compress),
    ],
)
@pytest.mark.parametrize("kind", ["csv", "tsv", "jsonl", "parquet"])
def test_tables(tmp_path, kind, suffix, compress):
    table, buffer = pl.DataFrame(RECORDS).rename({"text": "Text"}), io.BytesIO()
    writers = {
        "csv": lambda: table.write_csv(buffer, include_bom=True, line_terminator="\r\n"),
        "tsv": lambda: table.write_csv(buffer, separator="\t"),
        "jsonl": lambda: table.write_ndjson(buffer),
        "parquet": lambda: table.write_parquet(buffer),
    }
    writers[kind]()
    path = write_file(tmp_path / f"a [1].{kind}{suffix}", compress(buffer.getvalue()))
    assert read_documents(path) == [tuple(record.values()) for record in RECORDS]


def test_missing_ids_and_lone_surrogates(tmp_path):
    path = write_file(
        tmp_path / "a.jsonl", json.dumps({"text": "a\ud800b"}) + '\n\n{"text": null}\n'
    )
    assert read_documents(path) == [("a.jsonl#1", "a\ufffdb"), ("a.jsonl#2", "")]


def test_single_column_table_keeps_delimiters(tmp_path):
    assert read_documents(write_file(tmp_path / "a.csv", "text\nYes,\tit rained.\n")) == [
        ("a.csv#1", "Yes,\tit rained.")
    ]


def test_a_header_with_a_quoted_separator(tmp_path):
    content = 'id,"Name, full",text,year\n1,Bob,Hello.,1999\n'
    assert read_documents(write_file(tmp_path / "a.csv", content)) == [("1", "Hello.")]


def test_a_name_that_is_not_utf_8(tmp_path):
    path = write_file(tmp_path / "a.tar.xz", make_tar({"caf\udce9.txt": b"Text."}))
    assert read_documents(path) == [("caf\\udce9.txt", "Text.")]


def test_directory_of_text_files(tmp_path):
    for name in ["a.txt", "deep/b", ".DS_Store", "__MACOSX/a.txt", "photo.jpg"]:
        write_file(tmp_path / name, "Text.")
    write_file(tmp_path / "more.zip", make_zip({"c.txt.gz": gzip.compress(b"Text.")}))
    counts = Counter()
    ids = sorted(document.doc_id for document in corpus.read_corpus(tmp_path, counts))
    assert ids == ["a.txt", "deep/b", "more/c.txt"]
    assert counts == {".jpg files left out": 1}


def test_several_corpora(tmp_path):
    sources = {
        name: write_file(tmp_path / name / "a.txt", name).parent for name in ("news", "blogs")
    }
    assert [d.doc_id for d in read_corpora(sources, Counter(), {}, SkipLog())] == [
        "news:a.txt",
        "blogs:a.txt",
    ]
    with pytest.raises(ImpliedError, match="photo holds no text"):
        list(
            read_corpora(
                sources | {"photo": write_file(tmp_path / "a.jpg", "x")}, Counter(), {}, SkipLog()
            )
        )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"one\ncaf\xe9", "a.txt is not utf-8 text .*`encoding`"),
        ("a.txt", "ab".encode("utf-16-le"), "NUL"),
        ("a.txt", "long " * 2_000_001, "over 10,000,000 characters"),
        ("a.txt.gz", gzip.compress(b"Some text.")[:-9], "a.txt.gz is damaged"),
        ("a.txt.zst", zstd.compress(b"Some text.")[:-3], "a.txt.zst is damaged"),
        ("a.zip", make_zip({"a.txt": "Text."})[:-30], "a.zip is damaged"),
        ("a.tar.xz", make_rcv1_files("tar")["rcv1.tar.xz"][:-8], "a.tar.xz.* is damaged"),
        ("a.tar", lzma.decompress(make_tar({"a": b"A", "b": b"B"}))[:1024], "a.tar is damaged"),
        ("a.csv", "words\nText.", "lacks these columns: text"),
        ("a.jsonl", '{"text": "A"}\n{"text": ', "line 2: not JSON"),
        ("a.tsv", 'id\ttext\n1\t"Go, he said.\n2\tIt is 5"\n', "runs over several rows"),
        ("a.jsonl", '{"words": "A"}', "line 1: `text` is missing"),
        ("a.parquet", "not parquet", "cannot be read as Parquet"),
        ("1newsML.xml", "<newsitem>", "cannot be read as XML"),
    ],
    ids=range(14),
)
def test_malformed_file_raises(tmp_path, name, content, message):
    with pytest.raises(ImpliedError, match=message):
        read_documents(write_file(tmp_path / name, content))


def test_external_xml_entities_are_rejected(tmp_path):
    secret = write_file(tmp_path / "secret", "secret")
    story = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><newsitem>&e;</newsitem>'
    with pytest.raises(ImpliedError, match="undefined entity"):
        read_documents(write_file(tmp_path / "1newsML.xml", story))
