import pytest

from implied.syntax.parsing.spacy_to_ud import convert_to_ud
from implied.syntax.tokens import number_rows
from tests.support.trees import tree

# spaCy's tree, and UD's head and label for each word.
CASES = {
    "preposition": (
        "sell/VB/0/ROOT mill/NN/1/dobj of/IN/2/prep Lee/NNP/3/pobj to/IN/1/prep Kim/NNP/5/pobj",
        "0/root 1/obj 4/case 2/nmod 6/case 1/obl",
    ),
    "two prepositions": (
        "run/VB/0/ROOT out/IN/1/prep of/IN/2/prep town/NN/3/pobj",
        "0/root 4/case 4/case 1/obl",
    ),
    "range": (
        "rise/VB/0/ROOT from/IN/1/prep 3/CD/2/pobj to/IN/2/prep 5/CD/4/pobj",
        "0/root 3/case 1/obl 5/case 1/obl",
    ),
    "agent": (
        "it/PRP/3/nsubjpass be/VBD/3/auxpass sell/VBN/0/ROOT by/IN/3/agent Lee/NNP/4/pobj",
        "3/nsubj:pass 3/aux:pass 0/root 5/case 3/obl:agent",
    ),
    "copula": (
        "Lee/NNP/2/nsubj be/VBZ/0/ROOT boss/NN/2/attr in/IN/2/prep Peru/NNP/4/pobj",
        "3/nsubj 3/cop 0/root 5/case 3/obl",
    ),
    "copula and preposition": (
        "Lee/NNP/2/nsubj be/VBZ/0/ROOT in/IN/2/prep Peru/NNP/3/pobj",
        "4/nsubj 4/cop 4/case 0/root",
    ),
    "existential": ("there/PRP/2/expl be/VBZ/0/ROOT oil/NN/2/attr", "2/expl 0/root 2/nsubj"),
    "clause under a preposition": (
        "leave/VB/0/ROOT after/IN/1/prep sell/VBG/2/pcomp",
        "0/root 3/mark 1/advcl",
    ),
    "small clause": (
        "want/VB/0/ROOT Kim/NNP/4/nsubj to/TO/4/aux go/VB/1/ccomp",
        "0/root 1/obj 4/mark 1/xcomp",
    ),
    "conjunct chain": (
        "oil/NN/0/ROOT gas/NN/1/conj and/CC/2/cc coal/NN/2/conj",
        "0/root 1/conj 4/cc 1/conj",
    ),
    "shared object": (
        "buy/VB/0/ROOT and/CC/1/cc sell/VB/1/conj oil/NN/3/dobj",
        "0/root 3/cc 1/conj 1/obj",
    ),
    "addressee": ("tell/VB/0/ROOT me/PRP/1/dobj", "0/root 1/iobj"),
    "money": ("pay/VB/0/ROOT $/$/3/nmod 5/CD/1/dobj", "0/root 1/obj 2/nummod"),
    "date": (
        "go/VB/0/ROOT on/IN/1/prep May/NNP/2/pobj 3/CD/3/nummod",
        "0/root 4/case 4/nmod:unmarked 1/obl",
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_conversion(sentence, expected):
    converted = convert_to_ud(number_rows(tree(sentence)).rename({"deprel": "label"}))
    rows = converted.select("i", "h", "deprel").rows()
    assert " ".join(f"{0 if h == i else h + 1}/{label}" for i, h, label in rows) == expected
