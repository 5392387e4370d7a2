"""Links, damaged documents, misnamed files, large cells, signed numbers and label keys."""

import csv
import gzip
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import polars as pl
import pytest

from implied import ImpliedError
from implied.api.pairs import read_pairs
from implied.datasets.corpora.reading import read_corpus
from implied.datasets.corpora.skipping import SkipLog
from implied.datasets.labels.attaching import attach_labels
from implied.datasets.labels.reading import read_labels
from implied.files.listing import list_files
from implied.files.tables import write_table
from implied.workflow.fingerprints import compute_listing_fingerprint
from implied.workflow.sizing import choose_shard_count


def read_document_ids(path, max_skipped):
    skips = SkipLog(max_skipped)
    return [d.doc_id for d in read_corpus(path, Counter(), skips=skips)], skips.entries


@pytest.mark.parametrize(
    ("name", "create_file"),
    [
        ("b.txt", lambda path: path.write_bytes(b"caf\xe9")),
        ("b.txt", lambda path: path.symlink_to("missing")),
        ("b.txt.gz", lambda path: path.write_bytes(gzip.compress(b"It fell.")[:-9])),
    ],
)
def test_one_bad_document_is_skipped_unless_max_skipped_is_zero(tmp_path, name, create_file):
    create_file(tmp_path / name)
    with pytest.raises(ImpliedError, match=name):  # no valid document
        read_document_ids(tmp_path, 0.01)
    (tmp_path / "c.txt").write_text("It rose.")
    document_ids, (skipped,) = read_document_ids(tmp_path, 0.01)
    assert (document_ids, skipped.place) == (["c.txt"], str(tmp_path / name))
    with pytest.raises(ImpliedError, match=name):
        read_document_ids(tmp_path, 0)


def test_link_cycles_are_ignored_and_other_links_are_followed(tmp_path):
    corpus = tmp_path / "corpus"
    for name in ("corpus/day/a.txt", "other/b.txt", "unrelated.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("It fell.")
    (corpus / "more").symlink_to("../other")
    fingerprint = compute_listing_fingerprint(corpus)
    cycles = {"day/up": "..", "parent": "..", "x": "y", "y": "x", "more/back": "../corpus"}
    for name, target in cycles.items():
        (corpus / name).symlink_to(target)
    assert [name for name, _ in list_files(corpus)] == ["day/a.txt", "more/b.txt"]
    assert read_document_ids(corpus, 0) == (["day/a.txt", "more/b.txt"], [])
    assert compute_listing_fingerprint(corpus) == fingerprint
    assert choose_shard_count([str(corpus)], 100) == 1


def test_workbook_named_csv_is_identified(tmp_path):
    openpyxl.Workbook().save(tmp_path / "pairs.csv")
    with pytest.raises(ImpliedError, match=r"is a workbook.*Rename it to \.xlsx"):
        read_pairs(tmp_path / "pairs.csv")


def test_threads_read_cells_over_the_csv_field_limit(tmp_path):
    limit = csv.field_size_limit()
    text = "Yes, it fell.\n" * 20_000
    (tmp_path / "pairs.csv").write_text(f'text,hypothesis\n"{text}",It fell.\n')
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(read_pairs, [tmp_path / "pairs.csv"] * 4))
    assert [table["text"].item() for table in tables] == [text] * 4
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_numbers_are_not_escaped_but_formulas_are(tmp_path, dtype):
    numbers = ["-5", "+5", "-0.25", "-.5", "-1e-3", "-1,234.5", "-2,5 %", "-$3"]
    formulas = ["=1", "-5+3", "-A1", "+1-2", "@x", "-5\n=1", "-"]
    table = pl.DataFrame({"-1": numbers + formulas, "=a": 1}, schema_overrides={"-1": dtype})
    write_table(table, tmp_path / "a.tsv")
    written = pl.read_csv(tmp_path / "a.tsv", separator="\t")
    assert written.columns == ["-1", "'=a"]
    assert written["-1"].to_list() == numbers + [f"'{formula}" for formula in formulas]


@pytest.mark.parametrize(("data_form", "label_form"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_label_keys_match_in_any_normal_form(tmp_path, data_form, label_form):
    sheet = "file,pair_id,text_hash,predicate_start,argument_start,label\né.xml,ü1,h1,4,0,Yes\n"
    (tmp_path / "labels.csv").write_text(unicodedata.normalize(label_form, sheet))
    file, pair_id = (unicodedata.normalize(data_form, name) for name in ("é.xml", "ü1"))
    pairs = pl.DataFrame({"file": file, "pair_id": pair_id, "group": 0, "entailed": True})
    relations = pairs.select("file", "pair_id", instance=0, status=0, text_hash=pl.lit("h1"))
    relations = relations.with_columns(
        predicate_start=4, argument_start=0, predicate_end=9, argument_end=3
    )
    attached = attach_labels(relations, pairs, read_labels({tmp_path / "labels.csv": "utf-8"}))
    assert attached.select("file", "pair_id", "label").rows() == [(file, pair_id, True)]
