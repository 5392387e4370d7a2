"""Stanza, on tiny real models that are trained here and served on loopback."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
import torch

from implied.datasets.documents import Document, build_document_table
from implied.errors import ImpliedError
from implied.syntax.parsing.stanza_parser import MAX_SENTENCE_WORDS, StanzaParser
from tests.support.hard_texts import check_hard_corpus, write_hard_corpus
from tests.support.servers import serve_http
from tests.support.stanza_models import build_treebank, train_models
from tests.support.workflow import ROOT, Workspace

TEXT = "Maria  Ortiz sold the\nmill. The firm didn\u2019t sell the drug.\n\nThe sale hurt Acme."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("stanza")
    train_models(build_treebank(), directory)
    return directory


@pytest.fixture
def server(site, monkeypatch):
    """The requested paths."""
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with serve_http(partial(Handler, directory=site)) as url:
        monkeypatch.setenv("STANZA_RESOURCES_URL", url)
        monkeypatch.setenv("STANZA_MODEL_URL", url + "/{lang}/{filename}")
        yield requests


def parse(site, *texts, **options):
    parser = StanzaParser(site, "default", entities=True, **options)
    return parser(build_document_table(Document("", text) for text in texts))


def test_token_table_has_offsets_and_surname_heads(site):
    tokens = parse(site, TEXT)
    words = [TEXT[start:end] for start, end in tokens.select("start", "end").rows()]
    assert words[:10] == [
        "Maria",
        "Ortiz",
        "sold",
        "the",
        "mill",
        ".",
        "The",
        "firm",
        "did",
        "n\u2019t",
    ]
    assert tokens["sentence"].to_list() == [0] * 6 + [1] * 8 + [2] * 5
    assert tokens.select("lemma", "xpos", "head", "deprel", "entity").rows()[:3] == [
        ("maria", "NNP", 1, "compound", "PERSON"),  # headed by the surname, as with spaCy
        ("ortiz", "NNP", 2, "nsubj", "PERSON"),
        ("sell", "VBD", 2, "root", None),
    ]


def test_presplit_keeps_paragraphs_as_sentences(site):
    assert parse(site, TEXT, presplit=True)["sentence"].to_list() == [0] * 14 + [1] * 5


def test_long_sentence_is_split(site):
    text = "a " * 900
    tokens = parse(site, text, "The sale hurt Acme.", presplit=True)
    assert tokens.group_by("doc", "sentence").len()["len"].max() <= MAX_SENTENCE_WORDS
    spans = tokens.filter(doc=Document("", text).doc).select("start", "end").rows()
    assert "".join(text[start:end] for start, end in spans).replace(" ", "") == "a" * 900


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_a_gpu_gives_the_same_table(site):
    assert parse(site, TEXT, gpu=True).equals(parse(site, TEXT))
    assert torch.cuda.max_memory_allocated() > 0


LOGGING_CHECK = """
import logging, pathlib, sys
from implied.datasets.documents import Document, build_document_table

def get_state():
    loggers = [logging.getLogger(name) for name in ("", "stanza")]
    return logging.root.manager.disable, [(x.level, [*x.handlers], x.propagate) for x in loggers]

# Importing Stanza sets defaults on its own logger only if the program has not configured it.
logging.getLogger("stanza").setLevel(logging.DEBUG)
logging.getLogger("stanza").addHandler(logging.NullHandler())
expected = get_state()

from implied.download.stanza_models import compute_checksums
from implied.syntax.parsing.stanza_parser import StanzaParser

site = pathlib.Path(sys.argv[1])
compute_checksums("default", site)
assert len(StanzaParser(site, "default", True)(build_document_table([Document("", "A sale.")])))
assert get_state() == expected, (get_state(), expected)
"""


def test_stanza_preserves_the_logging_configuration(site):
    command = [sys.executable, "-c", LOGGING_CHECK, site]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr


def test_directory_without_models_is_rejected(tmp_path):
    with pytest.raises(ImpliedError, match="`stanza_models` must be a directory"):
        parse(tmp_path, TEXT)


def test_download_and_parse_rules(tmp_path, site, server, model, monkeypatch):
    run = Workspace(tmp_path / "run")
    (run.directory / "story.txt").write_text(TEXT)
    run.configure(corpus="story.txt", shards=1)
    stanza = {"parser": "stanza", "cache": tmp_path / "cache"}
    assert run.run("features", **stanza).parsed == 1 + 22
    assert sum(path.endswith(".pt") for path in server) == 6
    relations = run.run("corpus", **stanza).read_relations()
    assert relations.select("predicate", "role", "argument", "negated").rows()[:4] == [
        ("sell", "subject", "ortiz", False),
        ("sell", "object", "mill", False),
        ("sell", "subject", "firm", True),
        ("sell", "object", "drug", True),
    ]

    # Another parser parses everything anew, and the same models from a directory nothing.
    assert run.run("corpus").parsed == 1
    server.clear()
    assert run.run("corpus", parser="stanza", stanza_models=site).parsed == 0
    assert run.read_relations().equals(relations)

    # A rule that is given a GPU never falls back to the CPU.
    (run.directory / "story.txt").write_text("The sale hurt Acme.")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    run.run("corpus", "--set-resources", "parse:gpu=1", succeeds=False, **stanza)
    assert "was given a GPU, but PyTorch finds none" in run.output
    assert server == []


def test_no_hard_text_stops_a_run(tmp_path, site):
    run = Workspace(tmp_path / "run")
    run.configure(corpus=str(write_hard_corpus(tmp_path / "hard.jsonl")), shards=2)
    check_hard_corpus(run.run("corpus", parser="stanza", stanza_models=site))
