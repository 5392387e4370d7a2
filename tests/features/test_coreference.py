import pytest

from implied.features.coreference import resolve_coreference
from implied.features.mentions import mark_mentions
from implied.syntax.relations.trees import annotate_tree
from tests.support.trees import tree

CASES = {
    "gender": (
        [
            "Mrs/NNP/2/compound Lee/NNP/3/nsubj/PERSON met/VBD/0/root Kim/NNP/3/obj/PERSON",
            "He/PRP/2/nsubj left/VBD/0/root",
        ],
        [["Mrs", "Lee"], ["Kim", "He"]],
    ),
    "number and animacy": (
        [
            "Lee/NNP/2/nsubj/PERSON gave/VBD/0/root cows/NNS/2/iobj hay/NN/2/obj",
            "They/PRP/2/nsubj ate/VBD/0/root it/PRP/2/obj",
        ],
        [["cows", "They"], ["hay", "it"]],
    ),
    "a pronoun is not its verb's subject": (
        ["Lee/NNP/2/nsubj/PERSON saw/VBD/0/root him/PRP/2/obj"],
        [],
    ),
    "possessive": (
        ["Acme/NNP/2/nsubj/ORG sold/VBD/0/root its/PRP$/4/nmod:poss mill/NN/2/obj"],
        [["Acme", "its"]],
    ),
    "apposition and head match": (
        ["Acme/NNP/0/root a/DT/3/det brewer/NN/1/appos", "the/DT/2/det brewer/NN/0/root"],
        [["Acme", "brewer", "brewer"]],
    ),
    "an indefinite is new": (["the/DT/2/det mill/NN/0/root", "a/DT/2/det mill/NN/0/root"], []),
    "conflicting modifiers": (
        ["North/NNP/2/compound Korea/NNP/0/root", "South/NNP/2/compound Korea/NNP/0/root"],
        [],
    ),
    "definite nominal": (
        ["Acme/NNP/2/nsubj/ORG left/VBD/0/root Peru/NNP/2/obj/GPE", "the/DT/2/det firm/NN/0/root"],
        [["Acme", "firm"]],
    ),
}


@pytest.mark.parametrize(("sentences", "expected"), CASES.values(), ids=CASES)
def test_clusters(sentences, expected):
    text = mark_mentions(annotate_tree(tree(*sentences)))
    clusters = (
        text.group_by(resolve_coreference(text), maintain_order=True).agg("form")["form"].to_list()
    )
    assert [cluster for cluster in clusters if len(cluster) > 1] == expected
