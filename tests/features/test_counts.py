import random

import polars as pl

from implied.features.counts.counting import (
    RELATION_KEY,
    count_postings,
    count_unigrams,
    sum_counts,
)
from implied.features.counts.statistics import GIVEN_KEY, CorpusStatistics
from implied.syntax.relations.extraction import extract_relations
from tests.support.trees import LEXICON, tree


def test_counts():
    sentence = "Acme/NNP/2/nsubj fail/VBD/0/root ././2/punct"
    tokens = pl.concat([tree(sentence, sentence, doc=1), tree(sentence, doc=2)])
    counted = count_postings(extract_relations(tokens, LEXICON))
    assert sorted(counted.rows()) == [("fail", "acme", 1, 2), ("fail", "acme", 2, 1)]
    assert sum_counts(counted.lazy(), RELATION_KEY).collect().rows() == [("fail", "acme", 3)]
    assert count_unigrams(tokens.lazy()).rows() == [("acme", 3), ("fail", 3)]


def test_cooccurrence_equals_a_brute_force_count():
    generator = random.Random(0)
    docs = [generator.getrandbits(64) for _ in range(30)]
    rows = {tuple(map(generator.choice, ("pqr", "abcd", docs))) for _ in range(120)}
    table = pl.LazyFrame(
        list(rows), schema={"predicate": str, "argument": str, "doc": pl.UInt64}, orient="row"
    )
    queries = [tuple(map(generator.choice, ("pqrz", "abcd") * 2)) for _ in range(200)]

    def compute_by_brute_force(p, a, given_p, given_a):
        given = [doc for doc in docs if (given_p, given_a, doc) in rows]
        return sum((p, a, doc) in rows for doc in given) / len(given) if given else None

    actual = CorpusStatistics(table, None, None).cooccurrence(
        pl.DataFrame(queries, schema=RELATION_KEY + GIVEN_KEY, orient="row")
    )
    assert actual["probability"].to_list() == [compute_by_brute_force(*query) for query in queries]
