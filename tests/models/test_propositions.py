"""The premises and hypotheses that are generated for the NLI model."""

from collections import Counter

import polars as pl
import pytest

from implied.datasets.pairs import Pair, build_pair_table
from implied.features.instances.alignment import align_pairs
from implied.models.neural.nli_pairs import build_plain_nli_pairs, build_relation_nli_pairs
from implied.models.propositions.premises import SentenceIndex
from implied.syntax.passages import build_passages
from implied.syntax.relations.extraction import extract_relations
from tests.support.trees import LEXICON


def build_nli_pairs(parse, pair):
    pairs, tokens = build_pair_table([pair]), parse(pair.text, pair.hypothesis)
    relations = align_pairs(pairs, tokens, extract_relations(tokens, LEXICON), LEXICON)
    nli_pairs = build_relation_nli_pairs(relations, pairs, tokens, LEXICON)
    return nli_pairs.join(relations, on="instance"), build_plain_nli_pairs(pairs, tokens)


@pytest.mark.parametrize(
    ("hypothesis", "argument", "relation", "event"),
    [
        (
            "The banks, which are in debt, may sell the old mill in May.",
            "mill",
            "Some may sell the old mill.",
            "The banks may sell the old mill.",
        ),
        (
            "The bank did not sell the mill.",
            "bank",
            "The bank did not sell the mill.",
            "The bank did not sell the mill.",
        ),
        (
            "In May, she sold the mill to a farmer.",
            "farmer",
            "Someone sold something to a farmer.",
            "She sold the mill to a farmer.",
        ),
        (
            "The mill was sold by the bank.",
            "mill",
            "The mill was sold.",
            "The mill was sold by the bank.",
        ),
        (
            "The bank plans to sell the mill.",
            "mill",
            "They plan to sell the mill.",
            "The bank plans to sell the mill.",
        ),
        (
            "She bought a mill and a mine.",
            "mine",
            "Someone bought a mine.",
            "She bought a mine.",
        ),
        ("He left after selling his cows.", "cow", "Someone is selling his cows.", None),
        ("She likes the mill that he sold.", "mill", "Someone sold the mill.", "He sold the mill."),
        (
            "He made the farmer sell the mill.",
            "farmer",
            "Someone made the farmer sell something.",
            None,
        ),
        (
            "She likes the city where he sold cows.",
            "city",
            "Someone sold something in the city.",
            None,
        ),
        ("No bank sold the mill.", "mill", "No bank sold the mill.", "No bank sold the mill."),
        (
            "She regrets the withdrawal of the drug.",
            "drug",
            "There is a withdrawal of the drug.",
            None,
        ),
    ],
)
def test_proposition_states_one_relation(parse, hypothesis, argument, relation, event):
    nli_pairs, _ = build_nli_pairs(parse, Pair("f", "1", "It rained.", hypothesis))
    matching_pairs = nli_pairs.filter(
        pl.col("predicate").is_in(["sell", "buy", "withdraw"]), argument=argument
    )
    hypothesis_by_kind = dict(matching_pairs.select("kind", "claim").rows())
    assert hypothesis_by_kind["relation"] == relation
    if event is not None:
        assert hypothesis_by_kind["event"] == event
    assert hypothesis_by_kind["sentence"] == hypothesis


@pytest.mark.parametrize(
    "hypothesis",
    [
        "The bank no longer sells the mill.",
        "The bank never bought or sold the mill.",
        "The bank sold neither the mill nor the farm.",
        "The court prevented the bank from selling the mill.",
        "The bank left without selling the mill.",
        "If the bank sells the mill, prices will rise.",
        "They denied that the bank sold the mill.",
        "They did not see the withdrawal of the mill.",
    ],
)
def test_nonveridical_event_falls_back_to_whole_sentence(parse, hypothesis):
    nli_pairs, _ = build_nli_pairs(parse, Pair("f", "1", "It rained.", hypothesis))
    matching_pairs = nli_pairs.filter(
        pl.col("predicate").is_in(["sell", "withdraw"]), argument="mill"
    )
    assert set(matching_pairs["claim"]) == {hypothesis}


def test_lexical_overlap_features(parse):
    nli_pairs, _ = build_nli_pairs(
        parse, Pair("f", "1", "She sold a mill.", "She sold the old mill.")
    )
    features = nli_pairs.select("argument_coverage", "sentence_coverage").row(0)
    assert features == pytest.approx((1 / 2, 2 / 3))
    nli_pairs, _ = build_nli_pairs(
        parse, Pair("f", "1", "She fired 30 men. 3 left.", "She fired 300 men.")
    )
    assert nli_pairs.select("missing_name", "argument_word_pairs", "locality").row(0) == (
        1,
        0,
        2 / 3,
    )


def test_select_premise_keeps_matching_sentences_within_budget(parse):
    filler = "The weather stayed dry. " * 30
    tokens = parse(f"Acme grew. {filler}It owned a mill. The sale was quick. {filler}")
    (text,) = build_passages(tokens, tokens["doc"]).values()
    index = SentenceIndex(text)
    assert (
        index.select_premise(Counter(["sale"]), 13)
        == "Acme grew. It owned a mill. The sale was quick."
    )
    assert (
        index.select_premise(Counter(["sale"]), 2) == "The sale was quick."
    )  # at least one whole sentence
    assert index.select_premise(Counter(["zebra"]), 3) == "Acme grew."
    assert index.select_premise(Counter(), 1000).count("dry") == 60


def test_focused_premise_adds_only_the_argument_sentence(parse):
    text = "The firm makes a drug. Rain fell. The withdrawal hurt."
    focus = (text.index("The withdrawal"), len(text))
    nli_pairs, plain = build_nli_pairs(
        parse, Pair("f", "1", text, "They withdrew the drug.", focus=focus)
    )
    assert set(nli_pairs["premise"]) == {"The firm makes a drug. The withdrawal hurt."}
    assert plain["premise"].to_list() == ["The withdrawal hurt."]
