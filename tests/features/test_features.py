"""Each of the 15 features, on values worked out by hand."""

import math

import polars as pl
import pytest

from implied.errors import ImpliedError
from implied.features.counts.counting import RELATION_KEY, sum_counts
from implied.features.counts.statistics import CorpusStatistics
from implied.features.evidence import Evidence
from implied.features.sets import BUILT_IN, PAPER, find_feature, resolve_sets
from implied.features.table import compute_feature_table, summarize_features
from implied.syntax.relations.extraction import extract_relations
from tests.support.trees import LEXICON, tree

TEXT = tree(
    # Tokens 0 to 4; mentions: Acme, Zorb, Peru.
    "Acme/NNP/2/nsubj/ORG makes=make/VBZ/0/root Zorb/NNP/2/obj/PRODUCT in/IN/5/case "
    "Peru/NNP/2/obl/GPE",
    # 5 to 10; mentions: doctor, Zorb, Chile.
    "A/DT/2/det doctor/NN/3/nsubj tested=test/VBD/0/root Zorb/NNP/3/obj/PRODUCT in/IN/6/case "
    "Chile/NNP/3/obl/GPE",
    # 11 to 15; mentions: doctor, it.
    "The/DT/2/det doctor/NN/3/nsubj said=say/VBD/0/root it/PRP/5/nsubj failed=fail/VBD/3/ccomp",
    # 16 to 21; mentions: drug, withdrawal, firm.
    "Every/DT/3/det drug/NN/3/compound withdrawal/NN/4/nsubj hurt/VBD/0/root the/DT/6/det "
    "firm/NN/4/obj",
    doc=1,
)
HYPOTHESIS = tree("Zorb/NNP/0/root", "Peru/NNP/0/root/GPE", "firm/NN/0/root", doc=2)
# Name: the predicate's token, the argument's, and the argument's in the Hypothesis.
INSTANCES = {
    "withdraw zorb": (18, 8, 0),
    "withdraw peru": (18, 4, 1),
    "withdraw chile": (18, 10, None),
    "withdraw firm": (18, 21, 2),
    "fail zorb": (15, 8, 0),
    "fail doctor": (15, 12, None),
    "make doctor": (1, 6, None),
    "doctor zorb": (6, 8, None),
}
DOCUMENTS = {
    ("withdraw", "zorb"): [1, 2, 3],
    ("make", "zorb"): [1, 4, 5, 6],
    ("test", "zorb"): [2, 3, 7],
    ("withdraw", "drug"): [3, 8, 9, 10, 11],
    ("make", "peru"): [1],
}
EXPECTED = {
    # max(1/4 given make, 2/3 given test); Peru is made but never withdrawn; "test Chile" is unseen.
    "cooccurring_predicate": {"withdraw zorb": 2 / 3, "withdraw peru": 0, "withdraw chile": None},
    "cooccurring_argument": {"withdraw zorb": 1 / 5, "withdraw firm": 0, "fail zorb": None},
    "coreference": {"fail doctor": 0, "withdraw zorb": 0},
    "last_known_location": {"withdraw chile": 1, "withdraw peru": 0, "withdraw zorb": 0},
    # The withdrawal's window has 3 + 2 + 3 mentions, and that of "failed" 3 + 3 + 2.
    "argument_prominence": {"withdraw zorb": 1 / 8, "withdraw peru": 0, "fail zorb": 2 / 8},
    # make, test, say, fail, withdrawal, hurt; and "doctor", if it is the candidate.
    "predicate_frequency": {"withdraw zorb": 1 / 6, "doctor zorb": 1 / 7},
    # 97 words of 2 kinds.
    "argument_frequency": {"withdraw zorb": math.log(8 / 100), "withdraw peru": math.log(1 / 100)},
    "definite_argument": {"withdraw firm": 1, "withdraw zorb": 1, "make doctor": 0},
    "indefinite_argument": {"make doctor": 1, "fail doctor": 0, "withdraw zorb": 0},
    "quantified_predicate": {"withdraw zorb": 1, "fail zorb": 0},
    "named_entity_mismatch": {
        "withdraw zorb": 1,
        "withdraw peru": 0,
        "withdraw firm": 0,
        "withdraw chile": None,
    },
    # Every posting counts 2: 6 of withdraw's 16.
    "predicate_argument_frequency": {
        "withdraw zorb": 6 / 16,
        "withdraw firm": 0,
        "fail zorb": None,
    },
    "sentence_distance": {"withdraw peru": 3, "withdraw firm": 0, "make doctor": 1},
    # Chile, doctor, it, drug; none; Zorb, Peru.
    "mention_distance": {"withdraw zorb": 4, "withdraw firm": 0, "make doctor": 2},
    "shared_head_predicate": {"withdraw firm": 1, "fail doctor": 1, "withdraw zorb": 0},
}


def build_evidence(text, instances):
    rows = [(n, 1, 2, *name.split(), *at) for n, (name, at) in enumerate(instances.items())]
    schema = {"instance": pl.UInt32, "doc": pl.UInt64, "hypothesis_doc": pl.UInt64}
    schema |= dict.fromkeys(RELATION_KEY, pl.String)
    schema |= dict.fromkeys(["predicate_token", "argument_token", "hypothesis_argument"], pl.Int32)
    postings = pl.LazyFrame(
        [(*key, doc, 2) for key, docs in DOCUMENTS.items() for doc in docs],
        schema=[*RELATION_KEY, "doc", "count"],
        orient="row",
    )
    unigrams = pl.LazyFrame({"lemma": ["zorb", "the"], "count": [7, 90]})
    tokens = pl.concat([text, HYPOTHESIS])
    return Evidence(
        pl.DataFrame(rows, schema=schema, orient="row"),
        tokens,
        extract_relations(tokens, LEXICON),
        LEXICON,
        CorpusStatistics(postings, sum_counts(postings, RELATION_KEY), unigrams),
    )


@pytest.mark.parametrize("name", PAPER)
def test_feature(name):
    values = compute_feature_table(build_evidence(TEXT, INSTANCES), [name])[name]
    actual = dict(zip(INSTANCES, values, strict=True))
    assert {key: actual[key] for key in EXPECTED[name]} == pytest.approx(EXPECTED[name])


def test_coreference_feature_follows_a_pronoun():
    text = tree(
        "Lee/NNP/2/nsubj/PERSON saw=see/VBD/0/root Zorb/NNP/2/obj/PRODUCT",
        "It/PRP/2/nsubj failed=fail/VBD/0/root",
        doc=1,
    )
    evidence = build_evidence(text, {"fail zorb": (4, 2, None), "fail lee": (4, 0, None)})
    assert compute_feature_table(evidence, ["coreference"])["coreference"].to_list() == [1, 0]


def test_first_name_resolves_to_full_mention():
    text = tree(
        "John/NNP/2/compound/PERSON Smith/NNP/3/nsubj/PERSON came=come/VBD/0/root",
        "He/PRP/2/nsubj left=leave/VBD/0/root",
        doc=1,
    )
    evidence = build_evidence(text, {"leave john": (4, 0, None)})
    assert compute_feature_table(evidence, ["coreference", "argument_prominence"]).row(0) == (
        0,
        1,
        1 / 2,
    )


def test_a_list_of_mixed_numbers_is_not_rounded(tmp_path):
    (tmp_path / "mine.py").write_text("def mixed(evidence):\n    return [0, None] + [0.5] * 6\n")
    table = compute_feature_table(build_evidence(TEXT, INSTANCES), [f"{tmp_path}/mine.py:mixed"])
    assert table.to_series(1).to_list()[:3] == [0, None, 0.5]


def test_summary_counts_missing_and_zero_apart():
    table = pl.DataFrame({"instance": range(4), "coreference": [None, 0.0, 0.0, 3.0]})
    assert summarize_features(table).rows() == [
        (3, "coreference", "local_discourse", 0.25, 0.5, 1.0)
    ]


def test_built_in_feature_sets():
    numbers = {name: [PAPER.index(f) + 1 for f in features] for name, features in BUILT_IN.items()}
    assert numbers["prior_work"] == [5, 6, 8, 9, 10, 12, 13, 14, 15]
    assert numbers["no_statistical_discourse"] == list(range(3, 16))
    assert numbers["no_local_discourse"] == [1, 2, *range(7, 16)]
    assert numbers["no_candidate_properties"] == [*range(1, 7), *range(12, 16)]
    assert numbers["no_relatedness"] == list(range(1, 12))


def test_invalid_feature_sets_raise():
    with pytest.raises(ImpliedError, match="'paper' is built in"):
        resolve_sets({"paper": ["coreference"]})
    with pytest.raises(ImpliedError, match="Did you mean 'coreference'"):
        find_feature("corefrence")


def test_wrong_value_count_raises(tmp_path):
    (tmp_path / "mine.py").write_text("def short(evidence):\n    return [1]\n")
    with pytest.raises(ImpliedError, match="gave 1 values"):
        compute_feature_table(build_evidence(TEXT, INSTANCES), [f"{tmp_path}/mine.py:short"])
