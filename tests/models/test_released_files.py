"""What users stored with release 0.1.0 still opens, and gives the same results."""

import json
import shutil
from dataclasses import replace

import polars as pl
import pytest
import torch

from implied.datasets.documents import Document, build_document_table
from implied.datasets.labels.reading import read_labels
from implied.models.encoder import outputs, pretrained
from implied.syntax.parsing import parsers
from implied.syntax.parsing.parsers import parse_documents
from implied.workflow.stores import list_store_entries
from tests.support.released import EXPECTED, PAIRS, RELEASED, open_recognizer, predict_probabilities

DOCUMENTS = build_document_table(Document("", text) for text, _ in PAIRS)
RELEASED_VERSIONS = {"spacy": "3.8.21", "thinc": "10.0.0", "stanza": "1.15.1"}


@pytest.fixture(autouse=True)
def released_settings(monkeypatch, model):
    monkeypatch.setattr(pretrained, "select_dtype", lambda gpu: torch.float32)
    monkeypatch.setattr(parsers, "version", RELEASED_VERSIONS.get)


@pytest.fixture
def work(tmp_path):
    return shutil.copytree(RELEASED / "work", tmp_path / "work")


def get_parser(**changes):
    return replace(open_recognizer()._scoring.parser, **changes)


@pytest.mark.parametrize("name", ["forest", "neural"])
def test_format_1_model_gives_released_probabilities(name):
    assert predict_probabilities(open_recognizer(name)) == pytest.approx(EXPECTED[name], abs=1e-3)


def test_label_file_opens_whole():
    labels = read_labels({RELEASED / "labels.tsv": "utf-8"})
    expected = pl.read_csv(RELEASED / "labels.tsv", separator="\t").drop_nulls("label")
    assert len(labels) == len(expected) > 0
    assert labels["label"].sum() == (expected["label"] == "Yes").sum()


def test_recognizer_reuses_outputs_and_verifies_parses_once(work):
    for expected_verified_count in (2 * len(PAIRS), 0):
        recognizer = open_recognizer(store=work)
        assert predict_probabilities(recognizer) == pytest.approx(EXPECTED["neural"], abs=1e-3)
        assert recognizer._scoring.computed_counts == dict.fromkeys(
            ["parses", "encodings", "NLI scores", "claims"], 0
        )
        assert recognizer._scoring.verified_parse_count == expected_verified_count


def test_well_formed_wrong_parse_is_not_served(work, parse):
    for path in work.glob("parses/*/*/*.parquet"):
        segment = pl.read_parquet(path)
        segment.with_columns(pl.col("xpos").list.reverse()).write_parquet(path)
    tokens, counts = parse_documents(DOCUMENTS, work / "parses", get_parser())
    assert counts == (len(PAIRS), 0)
    assert tokens.equals(parse(*DOCUMENTS["text"]).sort("doc", "token"))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"name": "stanza", "model": "stanza-default 0123456789abcdef"},
        {"name": "stanza", "model": "new", "former_models": ("stanza-default 0123456789abcdef",)},
    ],
)
def test_corpus_parses_are_reused_without_loading_a_parser(work, changes):
    parser = get_parser(entities=False, **changes)
    tokens, counts = parse_documents(DOCUMENTS, work / "parses", parser)
    assert counts == (0, 0)
    assert tokens["doc"].n_unique() == len(PAIRS)
    assert "loaded" not in vars(parser)


def test_outputs_are_found_by_former_checksum(work):
    checksum = json.loads((RELEASED / "neural/model.json").read_text())["nli_model"]["sha256"]
    (segment, *_) = (
        rows
        for rows in map(pl.read_parquet, work.glob("outputs/*/*/*.parquet"))
        if "entailment" in rows.columns
    )
    model = outputs.StoredModel("name", "new", work / "absent", False, (checksum,))
    scores, computed_count = model.get_nli_scores(
        segment.select("key", premise=pl.lit("")), work / "outputs"
    )
    assert computed_count == 0
    assert scores.equals(segment)


def test_new_output_version_ignores_released_stores(work, monkeypatch):
    monkeypatch.setattr(parsers, "OUTPUT_VERSIONS", {"spacy": 1000})
    monkeypatch.setattr(outputs, "OUTPUT_VERSIONS", {"encoder": 1000, "nli": 1000})
    recognizer = open_recognizer(store=work)
    recognizer.predict(PAIRS)
    counts = recognizer._scoring.computed_counts
    assert all(counts[kind] for kind in ("parses", "encodings", "NLI scores"))


def test_truncated_released_segments_are_computed_again(work):
    for path in work.rglob("*.parquet"):
        path.write_bytes(path.read_bytes()[:-20])
    probabilities = predict_probabilities(open_recognizer(store=work))
    assert probabilities == pytest.approx(EXPECTED["neural"], abs=1e-3)


def test_listing_shows_released_current_and_damaged_stores(work):
    open_recognizer(store=work).predict(PAIRS)
    next(work.glob("outputs/*/*/model.json")).write_text("")
    next(work.glob("parses/*/*/*.parquet")).write_text("")
    entries = list_store_entries(work.parent, work / "no cache")
    assert sorted(entry.description.rpartition("; ")[2] for entry in entries) == [
        *["from release 0.1.0"] * 4,
        "output version 1",
        "output version unknown",
    ]
