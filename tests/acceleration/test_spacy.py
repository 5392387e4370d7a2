"""The tuned spaCy pipeline against stock spaCy, on the real model."""

import random

import numpy as np
import polars as pl
import pytest
import spacy

from implied.acceleration.spacy_layers import BLOCK, BlockedOps
from implied.acceleration.spacy_pipeline import (
    StockPipeline,
    TunedPipeline,
    decode_token_attributes,
    get_token_attributes,
    load_pipeline,
)
from implied.datasets.documents import Document, build_document_table
from implied.syntax.parsing.spacy_parser import SpacyParser
from tests.syntax.test_parser import SENTENCES


def generate_texts(count):
    generator = random.Random(0)
    return [" ".join(generator.choices(SENTENCES, k=generator.randint(1, 9))) for _ in range(count)]


@pytest.mark.parametrize("entities", [False, True])
def test_tuned_pipeline_equals_stock_spacy(model, entities):
    texts = generate_texts(120)
    stock = spacy.load(model, exclude=[] if entities else ["ner"])
    tuned = load_pipeline(model, entities)
    assert type(tuned) is TunedPipeline
    for batch in (texts[:2], texts, SENTENCES):
        expected = get_token_attributes(list(stock.pipe(batch)))
        assert tuned.annotate(batch).equals(decode_token_attributes(expected, stock.vocab))


@pytest.mark.parametrize(("library", "presplit"), [("spacy", False), ("thinc", True)])
def test_unchecked_version_runs_stock_spacy(model, upgrade_library, library, presplit):
    documents = build_document_table(Document("", text) for text in generate_texts(10))
    expected = SpacyParser(model, True, presplit)(documents)
    upgrade_library(library)
    parser = SpacyParser(model, True, presplit)
    assert type(parser._pipeline) is StockPipeline
    assert not isinstance(parser._pipeline.nlp.get_pipe("tok2vec").model.ops, BlockedOps)
    assert parser(documents).equals(expected)


@pytest.mark.parametrize("width", [16, 288])
def test_blocked_product_of_a_row_does_not_depend_on_the_row_count(width):
    generator = np.random.default_rng(0)
    inputs, weights = (generator.normal(size=(n, 96)).astype("f") for n in (3 * BLOCK, width))
    expected = BlockedOps().gemm(inputs, weights, trans2=True)
    np.testing.assert_allclose(expected, inputs @ weights.T, atol=1e-4)
    for row_count in (1, 7, BLOCK, BLOCK + 1):
        actual = BlockedOps().gemm(inputs[:row_count], weights, trans2=True)
        np.testing.assert_array_equal(actual, expected[:row_count])


def test_parse_does_not_depend_on_the_shard(parse):
    texts, generator = sorted(set(generate_texts(40))), random.Random(1)
    expected = parse(*texts).sort("doc", "token")
    assert expected["doc"].n_unique() == len(texts)
    for shard_count in (2, 9):
        generator.shuffle(texts)
        shards = [parse(*texts[index::shard_count]) for index in range(shard_count)]
        assert pl.concat(shards).sort("doc", "token").equals(expected)
