import polars as pl
import pytest

from implied.evaluation.coverage import compute_lexical_coverage, compute_relation_coverage
from implied.features.instances.alignment import align_pairs
from implied.features.instances.listing import count_funnel, format_instances
from implied.syntax.relations.extraction import extract_relations
from tests.support.trees import LEXICON, tree

HYPOTHESIS = "Acme/NNP/2/nsubj sold=sell/VBD/0/root Zorb/NNP/2/obj"


def align_trees(*text, hypothesis=HYPOTHESIS):
    trees = {"text": tree(*text, doc=1), "hypothesis": tree(hypothesis, doc=2)}
    pairs = pl.DataFrame({"file": "f", "pair_id": "1", "text_hash": "h"}).with_columns(
        **{name: pl.lit(" ".join(tokens["form"])) for name, tokens in trees.items()},
        focus_start=0,
        focus_end=1000,
        text_doc=pl.lit(1, pl.UInt64),
        hypothesis_doc=pl.lit(2, pl.UInt64),
    )
    tokens = pl.concat(trees.values())
    return align_pairs(pairs, tokens, extract_relations(tokens, LEXICON), LEXICON), pairs, tokens


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ([HYPOTHESIS], ["explicit", "explicit"]),
        (["Zorb/NNP/2/nsubj sell/VBD/0/root Acme/NNP/2/obj"], ["opposed", "opposed"]),
        (["Acme/NNP/3/nsubj never/RB/3/advmod sell/VBD/0/root"], ["opposed", "unaligned"]),
        (["Acme/NNP/2/nsubj buy/VBD/0/root Zorb/NNP/2/obj"], ["unaligned", "unaligned"]),
        (
            ["Acme/NNP/0/root", "sale/NN/0/root of/IN/3/case Zorb/NNP/1/nmod"],
            ["instance", "explicit"],
        ),
        # A link between any two occurrences counts, not only between the closest.
        (
            ["Acme/NNP/3/nsubj soon/RB/3/advmod sell/VBD/0/root", "Acme/NNP/0/root"],
            ["explicit", "unaligned"],
        ),
    ],
)
def test_status(text, statuses):
    assert align_trees(*text)[0]["status"].to_list() == statuses


def test_swapping_subject_and_indirect_object_is_opposed():
    told = "{}/NNP/2/nsubj tell/VBD/0/root {}/NNP/2/iobj"
    alignments, *_ = align_trees(told.format("Lee", "Kim"), hypothesis=told.format("Kim", "Lee"))
    assert alignments["status"].to_list() == ["opposed", "opposed"]


def test_a_dependent_of_a_noun_outside_the_lexicon_is_explicit():
    alignments, *_ = align_trees(
        "host/NN/0/root of/IN/3/case show/NN/1/nmod",
        hypothesis="he/PRP/2/nsubj host/VBD/0/root show/NN/2/obj",
    )
    assert alignments.select("argument", "status").rows() == [("show", "explicit")]


def test_the_closest_occurrences_are_marked_and_counted():
    alignments, pairs, tokens = align_trees(
        "Zorb/NNP/2/nsubj failed=fail/VBD/0/root",
        "Acme/NNP/2/nsubj sold=sell/VBD/0/root oil/NN/2/obj",
        "Zorb/NNP/0/root",
    )
    assert format_instances(alignments, pairs, tokens).select("hypothesis", "text").rows() == [
        ("Acme [sold] {Zorb}", "Zorb failed Acme [sold] oil {Zorb}")
    ]
    assert count_funnel(alignments, pairs).rows() == [(1, 2, 2, 1, 0, 1)]


def test_coverages():
    alignments, pairs, tokens = align_trees("Zorb/NNP/0/root", "the/DT/2/det sale/NN/0/root")
    assert compute_lexical_coverage(pairs, tokens, LEXICON).to_list() == [2 / 3]
    instances = alignments.filter(status="instance")["instance"]
    assert compute_relation_coverage(pairs, alignments, instances.clear()).to_list() == [0]
    assert compute_relation_coverage(pairs, alignments, instances).to_list() == [1 / 2]
