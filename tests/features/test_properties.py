"""Property tests on seeded random inputs."""

import random
from collections import Counter
from itertools import product
from math import log

import polars as pl
import pytest

from implied.datasets.documents import Document
from implied.datasets.sharding import write_shards
from implied.features.counts.counting import (
    RELATION_KEY,
    count_postings,
    count_unigrams,
    sum_counts,
)
from implied.features.counts.statistics import CorpusStatistics
from implied.features.evidence import Evidence
from implied.features.instances.alignment import find_closest_occurrences
from implied.features.instances.heads import find_span_heads
from implied.features.sets import PAPER
from implied.features.table import compute_feature_table
from implied.files.parquet import read_batches, read_parquet, write_batches
from implied.syntax.relations.extraction import extract_relations
from tests.support.trees import LEXICON, tree

NOUNS, VERBS = ["firm", "bank", "mill", "drug"], ["sell", "buy", "make"]
seeds = pytest.mark.parametrize("seed", range(3))


def generate_stories(rng, count):
    def generate_sentence():
        verb = rng.choice(["sold", "bought", "made", "bought and sold"])
        return f"The {rng.choice(NOUNS)} {verb} a {rng.choice(NOUNS)}."

    return [" ".join(generate_sentence() for _ in range(rng.randint(1, 6))) for _ in range(count)]


@seeds
def test_relations_are_invariant_to_order_shards_and_batches(parse, tmp_path, seed):
    rng = random.Random(seed)
    texts = generate_stories(rng, 8)
    actual = []
    for count, limit in [(1, 10**6), (rng.randint(2, 6), rng.randint(1, 50))]:
        rng.shuffle(texts)
        shards = [tmp_path / f"{count}-{index}" for index in range(count)]
        write_shards((Document(text, text) for text in texts), shards)
        for shard in map(str, shards):
            documents = read_batches(shard, pl.len(), limit)
            write_batches((parse(*batch["text"]) for batch in documents), f"{shard}t")
            tokens = read_batches(f"{shard}t", pl.len(), limit)
            write_batches((extract_relations(batch, LEXICON) for batch in tokens), f"{shard}r")
        actual.append(read_parquet(f"{shard}r" for shard in shards))
    assert actual[0]["doc"].n_unique() == len(set(texts))
    assert actual[0].equals(actual[1])


@seeds
def test_corpus_features_equal_a_brute_force_count(parse, seed):
    rng = random.Random(seed)
    tokens = parse(*set(generate_stories(rng, 12)))
    relations = extract_relations(tokens, LEXICON)
    counted = count_postings(relations).lazy()
    corpus = CorpusStatistics(
        counted, sum_counts(counted, RELATION_KEY), count_unigrams(tokens.lazy()).lazy()
    )
    text_relations = extract_relations(parse(*generate_stories(rng, 1)), LEXICON)
    keys = list(product([*VERBS, "fly"], [*NOUNS, "moon"]))
    instances = pl.DataFrame(keys, RELATION_KEY, orient="row").with_columns(
        doc=text_relations["doc"][:1].first()
    )
    instances = instances.cast({"doc": pl.UInt64}).with_row_index("instance")
    names = [PAPER[number - 1] for number in (1, 2, 7, 12)]
    actual = compute_feature_table(
        Evidence(instances, tokens, text_relations, LEXICON, corpus), names
    )

    links = set(relations.select(*RELATION_KEY, "doc", "predicate_token", "argument_token").rows())
    words = Counter(lemma for lemma in tokens["lemma"] if lemma != ".")

    def get_documents(key):
        return {link[2] for link in links if link[:2] == key}

    def compute_max_cooccurrence(key, shared):
        others = (
            o
            for o in text_relations.select(RELATION_KEY).rows()
            if o != key and o[shared] == key[shared]
        )
        given = filter(None, map(get_documents, others))
        return max((len(get_documents(key) & docs) / len(docs) for docs in given), default=None)

    for (p, a), row in zip(keys, actual.select(names).rows(), strict=True):
        of_predicate = [link[1] for link in links if link[0] == p]
        assert row == pytest.approx(
            (
                compute_max_cooccurrence((p, a), 1),
                compute_max_cooccurrence((p, a), 0),
                log((words[a] + 1) / (words.total() + len(words) + 1)),
                of_predicate.count(a) / len(of_predicate) if of_predicate else None,
            )
        )


@seeds
def test_closest_occurrences_equal_brute_force_search(seed):
    rng = random.Random(seed)
    sides = [{(rng.randrange(20), rng.randrange(12)) for _ in range(50)} for _ in range(2)]
    predicates, arguments = (
        pl.DataFrame(list(rows), ["instance", f"{word}_token"], orient="row")
        for rows, word in zip(sides, RELATION_KEY, strict=True)
    )
    expected = {}
    for _, p, a, instance in sorted(
        (abs(p - a), p, a, i) for (i, p), (j, a) in product(*sides) if i == j and p != a
    ):
        expected.setdefault(instance, (instance, p, a))
    actual = find_closest_occurrences(predicates.with_columns(matched=pl.lit("")), arguments)
    assert set(actual.drop("matched").rows()) == set(expected.values())


def test_span_heads_are_found_across_bucket_boundaries():
    tokens = tree(*["the/DT/3/det old/JJ/3/amod mill/NN/4/nsubj closed/VBD/0/root"] * 40)
    spans = pl.select(doc=pl.lit(0, pl.UInt64), low=tokens["start"][::4], high=tokens["end"][2::4])
    assert find_span_heads(spans, tokens)["token"].to_list() == list(range(2, 160, 4))
