"""Stores are keyed on explicit versions, so an output must not change unless its version does.

If a test here fails after an intended change, increment that entry of `OUTPUT_VERSIONS` and add the
new output under the new version. Never edit the output of an existing version.
"""

import re
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
import stanza
import torch

from implied.datasets.documents import Document, build_document_table
from implied.files.hashing import compute_digest
from implied.models.checker.network import CheckerNetwork, encode_requests
from implied.models.checker.requests import Request
from implied.models.encoder import outputs, pretrained
from implied.models.encoder.entailment import EntailmentScorer
from implied.models.encoder.word_encoder import WordEncoder
from implied.syntax.parsing.spacy_parser import SpacyParser
from implied.syntax.parsing.stanza_parser import StanzaParser
from implied.syntax.parsing.versions import OUTPUT_VERSIONS
from tests.support.released import RELEASED

# Version 1 of all but the checker was computed by release 0.1.0.
GOLDEN_OUTPUTS = {
    ("spacy", 1): "92e1ef76142188f5",
    ("stanza", 1): "01c07822412ab10c",
    ("encoder", 1): [
        -0.227, -0.963, -0.79, 0.376, 1.605, -0.022, 0.171, -0.439, 0.768, -0.1, -6.754, -2.191,
        -9.211, -9.211,
    ],
    ("nli", 1): [
        -2.204, 1.619, -1.676, 0.11, -3.663, 2.312,
    ],
    ("checker", 1): [
        2.851, -2.252, -2.336, -2.292, -2.077, -2.71, -2.745, -4.47,
    ],
}  # fmt: skip
TEXTS = [
    "Acme Corp., which Maria Ortiz founded in Lima, sold its mills for $40 million on May 3.",
    "There is no doubt that they're gonna buy it, so let's wait. He didn't ask her to leave.",
    "The geese were bought by a farmer who wanted to give them a pond, and are happy to swim.",
    "CAFE SOLD TO RIVAL\n  The cafe\u0301 was\n  sold. It  closed.\r\n\r\nPrices rose 5 pct.",
    "\ufeff\u201cIt\u2019s 10\u2076 m\u00b2,\u201d said Zo\u00eb.\tRe\u00adtail\u00a0fell.\x00",
    "The toll rose to\n45. The search continues.\n- one item\n- another item",
    f"See {'x' * 201} or {'y' * 200} now.",
    "a b " * 600,
]
DOCUMENTS = build_document_table(Document("", text) for text in TEXTS)
LONG_TEXT = " ".join(TEXTS[:2])  # several windows of the tiny model


@pytest.fixture
def tiny_pretrained(monkeypatch):
    monkeypatch.setattr(pretrained, "select_dtype", lambda gpu: torch.float32)
    return pretrained.PretrainedModel(RELEASED / "encoder")


def compute_spacy_output(model):
    options = [(True, False), (False, True)]  # entities, presplit
    return compute_digest(SpacyParser(model, *flags)(DOCUMENTS).rows() for flags in options)


class FakeStanzaPipeline:
    """Splits at spaces and attaches each word to the first. Stanza's version is in the key."""

    def __init__(self, _language, processors, **_options):
        self.processors = processors

    def __call__(self, docs, _processors):
        return docs

    def bulk_process(self, texts, _processors):
        return [SimpleNamespace(sentences=[self.parse_sentence(text)]) for text in texts]

    def parse_sentence(self, text):
        words = []
        for index, match in enumerate(re.finditer(r"\S+", text)):
            is_name = match[0].istitle()
            word = SimpleNamespace(
                id=index + 1,
                head=min(index, 1),
                text=match[0],
                lemma=None,
                upos="PROPN" if is_name else "NOUN",
                xpos=None,
                deprel=("flat" if is_name else "obl:tmod") if index else "root",
                ner="B-ORG" if is_name else "O",
                start_char=match.start(),
                end_char=match.end(),
            )
            word.parent = word
            words.append(word)
        return SimpleNamespace(words=words, tokens=words)


def compute_stanza_output():
    with patch.object(stanza, "Pipeline", FakeStanzaPipeline):
        return compute_digest(StanzaParser(RELEASED, "default", entities=True)(DOCUMENTS).rows())


def compute_encoder_output(model):
    request = {"text": LONG_TEXT, "words": [0, 4, 17, 22, 120, 126], "links": [0, 1, 0, 2]}
    matrices = WordEncoder(model)(pl.DataFrame([request])).row(0)
    return [value for data in matrices for value in np.frombuffer(data, np.float16)[::5].tolist()]


def compute_nli_output(model):
    premises, hypotheses = ["Acme sold it.", LONG_TEXT, "It sold."], ["It sold.", "No.", LONG_TEXT]
    log_odds = EntailmentScorer(model)(pl.DataFrame({"premise": premises, "claim": hypotheses}))
    return log_odds.to_numpy().ravel().tolist()


def compute_checker_output(model):
    torch.manual_seed(0)
    network = CheckerNetwork(model.model)
    for parameter in (network.word_head, network.relation_head):
        torch.nn.init.normal_(parameter, std=0.3)
    requests = [Request("Acme sold it.", "Who?", "Zeta sold it.", [(1, 0, 0)])]
    (encoded,) = encode_requests(requests, model.tokenizer, model.max_length)
    logits = network([encoded], len(encoded.word_indices))
    return torch.cat([values.flatten() for values in logits]).tolist()


def test_spacy_output_matches_its_version(model):
    assert compute_spacy_output(model) == GOLDEN_OUTPUTS["spacy", OUTPUT_VERSIONS["spacy"]]


def test_stanza_output_matches_its_version():
    assert compute_stanza_output() == GOLDEN_OUTPUTS["stanza", OUTPUT_VERSIONS["stanza"]]


@pytest.mark.parametrize(
    ("use", "compute"),
    [
        ("encoder", compute_encoder_output),
        ("nli", compute_nli_output),
        ("checker", compute_checker_output),
    ],
)
def test_pretrained_output_matches_its_version(tiny_pretrained, use, compute):
    expected = GOLDEN_OUTPUTS[use, outputs.OUTPUT_VERSIONS[use]]
    assert compute(tiny_pretrained) == pytest.approx(expected, abs=0.01)
