"""The real spaCy model."""

import polars as pl

from implied.datasets.documents import Document, build_document_table
from implied.syntax.parsing import spacy_parser
from implied.syntax.parsing.spacy_parser import SpacyParser
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.tokens import TOKENS
from tests.support.trees import LEXICON

SENTENCES = [
    "Acme Corp., which Maria Ortiz founded in Lima, sold its mills for $40 million on May 3.",
    "There is no doubt that they're gonna buy it, so let's wait.",
    "The geese that the farmer had bought were better than hers.",
    "I can't say whether he does what we did.",
    "Prices rose from 3 to 5 pct after the withdrawal, dealers told Reuters.",
    "Yes",
    "We know what they let",  # these two make a rule's pair of words only within a text
    "'s gets y'all nothin' there",
]


def test_pipeline_reload_clears_vocab_and_preserves_parse(model, monkeypatch):
    monkeypatch.setattr(spacy_parser, "MAX_WORDS", 0)
    parser, documents = (
        SpacyParser(model, False),
        build_document_table([Document("", SENTENCES[0])]),
    )
    first = parser(documents)
    parser(build_document_table([Document("", SENTENCES[2])]))
    assert parser(documents).equals(first)
    assert "geese" not in parser._pipeline.nlp.vocab


def test_a_parse_does_not_depend_on_its_batch(parse):
    assert parse(*SENTENCES).equals(pl.concat(parse(sentence) for sentence in SENTENCES))


def test_offsets_and_sentences(parse):
    text = "CAFE SOLD TO RIVAL\n  The cafe\u0301 was\n  sold. It  closed."
    tokens = parse(text)
    words = [text[start:end] for start, end in tokens.select("start", "end").rows()]
    assert words[:6] == ["CAFE", "SOLD", "TO", "RIVAL", "The", "cafe\u0301"]
    assert words[6:] == ["was", "sold", ".", "It", "closed", "."]
    assert tokens["sentence"].to_list() == [0] * 4 + [1] * 5 + [2] * 3


def test_the_papers_first_example_leaves_the_relation_implied(parse):
    tokens = parse("The firm makes Zorb. The withdrawal hurt its shares.")
    assert extract_relations(tokens, LEXICON).select("predicate", "role", "argument").rows() == [
        ("make", "subject", "firm"),
        ("make", "object", "zorb"),
        ("hurt", "subject", "withdrawal"),
        ("hurt", "object", "share"),
    ]


def test_presplit_keeps_paragraphs_as_sentences(model):
    documents = build_document_table([Document("", "It rained. We left.\n\nand then")])
    tokens = SpacyParser(model, entities=True, presplit=True)(documents)
    assert tokens["sentence"].to_list() == [0] * 6 + [1] * 2
    assert (tokens["deprel"] == "root").sum() == 2


def test_text_without_words_gives_an_empty_table(parse):
    assert parse("\u200b").equals(TOKENS.to_frame())
