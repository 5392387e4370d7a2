import polars as pl
import pytest

from implied.errors import ImpliedError
from implied.syntax.relations.extraction import extract_relations, find_predicates
from implied.syntax.relations.nomlex import read_nomlex
from tests.support.trees import LEXICON, tree

CASES = {
    "active": (
        "Acme/NNP/2/nsubj sold=sell/VBD/0/root mills=mill/NNS/2/obj in/IN/5/case Peru/NNP/2/obl",
        "sell subject acme, sell object mill, sell oblique peru",
    ),
    "passive": (
        "Zorb/NNP/3/nsubj:pass was/VBD/3/aux:pass sold=sell/VBN/0/root by/IN/5/case Acme/NNP/3/obl",
        "sell object zorb, sell subject acme",
    ),
    "passive with a retained object": (
        "Lee/NNP/3/nsubj:pass was/VBD/3/aux:pass given=give/VBN/0/root tea/NN/3/obj",
        "give indirect_object lee, give object tea",
    ),
    "be is no predicate": ("Lee/NNP/3/nsubj is=be/VBZ/3/cop tall/JJ/0/root", ""),
    "subject control, twice": (
        "Lee/NNP/2/nsubj want/VBP/0/root to/TO/4/mark try/VB/2/xcomp to/TO/6/mark go/VB/4/xcomp",
        "want subject lee, try subject lee, go subject lee",
    ),
    "object control": (
        "Lee/NNP/2/nsubj urge/VBD/0/root Kim/NNP/2/obj to/TO/5/mark go/VB/2/xcomp",
        "urge subject lee, urge object kim, go subject kim",
    ),
    "promise": (
        "Lee/NNP/2/nsubj promise/VBD/0/root Kim/NNP/2/iobj to/TO/5/mark go/VB/2/xcomp",
        "promise subject lee, promise indirect_object kim, go subject lee",
    ),
    "raising into a passive": (
        "Zorb/NNP/2/nsubj seem/VBZ/0/root to/TO/5/mark be/VB/5/aux:pass ban/VBN/2/xcomp",
        "seem subject zorb, ban object zorb",
    ),
    "relative pronoun": (
        "mill/NN/0/root which/WDT/4/obj Acme/NNP/4/nsubj sell/VBD/1/acl:relcl",
        "sell object mill, sell subject acme",
    ),
    "relative gap": (
        "mill/NN/0/root Acme/NNP/3/nsubj want/VBZ/1/acl:relcl to/TO/5/mark sell/VB/3/xcomp",
        "want subject acme, sell object mill, sell subject acme",
    ),
    "relative adverb": (
        "town/NN/0/root where/WRB/4/advmod Lee/NNP/4/nsubj die/VBD/1/acl:relcl",
        "die oblique town, die subject lee",
    ),
    "participles": (
        "rise/VBG/2/amod price/NN/0/root set/VBN/2/acl",
        "rise subject price, set object price",
    ),
    "adjunct clause": (
        "Lee/NNP/2/nsubj leave/VBD/0/root to/TO/4/mark study/VB/2/advcl",
        "leave subject lee, study subject lee",
    ),
    "accusation": (
        "Lee/NNP/2/nsubj accuse/VBD/0/root Kim/NNP/2/obj of/IN/5/mark steal/VBG/2/advcl",
        "accuse subject lee, accuse object kim, steal subject kim",
    ),
    "purpose of a passive": (
        "mill/NN/3/nsubj:pass was/VBD/3/aux:pass sell/VBN/0/root to/TO/5/mark pay/VB/3/advcl",
        "sell object mill",
    ),
    "coordination": (
        "Lee/NNP/4/nsubj and/CC/3/cc Kim/NNP/1/conj buy/VBD/0/root and/CC/6/cc sell/VBD/4/conj "
        "oil/NN/4/obj",
        "buy subject lee, buy subject kim, buy object oil, "
        "sell subject lee, sell subject kim, sell object oil",
    ),
    "an object between conjuncts is not shared": (
        "Lee/NNP/2/nsubj buy/VBD/0/root oil/NN/2/obj and/CC/5/cc leave/VBD/2/conj",
        "buy subject lee, buy object oil, leave subject lee",
    ),
    "coordinated passives": (
        "Lee/NNP/3/nsubj:pass was/VBD/3/aux:pass arrest/VBN/0/root and/CC/5/cc charge/VBN/3/conj",
        "arrest object lee, charge object lee",
    ),
    "coordinated perfects": (
        "Lee/NNP/3/nsubj has/VBZ/3/aux come/VBN/0/root and/CC/5/cc go/VBN/3/conj",
        "come subject lee, go subject lee",
    ),
    "apposition": (
        "Acme/NNP/5/nsubj firm/NN/1/appos that/WDT/4/nsubj brew/VBZ/2/acl:relcl fail/VBD/0/root",
        "brew subject acme, brew subject firm, fail subject acme, fail subject firm",
    ),
    "quantity": (
        "dozen/NNS/4/nsubj of/IN/3/case cow/NNS/1/nmod flee/VBD/0/root",
        "flee subject dozen, flee subject cow",
    ),
    "the number is no quantity": (
        "the/DT/2/det number/NN/5/nsubj of/IN/4/case cow/NNS/2/nmod rise/VBD/0/root",
        "rise subject number",
    ),
    "company name": (
        "Acme/NNP/2/compound Corp/NNP/3/nsubj fail/VBD/0/root",
        "fail subject acme, fail subject corp",
    ),
    "nominalization with known roles": (
        "Acme/NNP/3/nmod:poss 's/POS/1/case sale/NN/0/root of/IN/5/case Zorb/NNP/3/nmod",
        "sell subject acme, sell object zorb",
    ),
    "nominalization with open roles": (
        "Acme/NNP/4/nmod:poss 's/POS/1/case drug/NN/4/compound withdrawal/NN/0/root "
        "from/IN/6/case Peru/NNP/4/nmod",
        "withdraw unspecified acme, withdraw unspecified drug, withdraw oblique peru",
    ),
    "a noun that names its subject": (
        "Lee/NNP/3/nsubj is=be/VBZ/3/cop founder/NN/0/root of/IN/5/case Acme/NNP/3/nmod",
        "found subject lee, found object acme",
    ),
    "homograph": (
        "tax/NN/2/compound deduction/NN/0/root",
        "deduce unspecified tax, deduct unspecified tax",
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_extracted_relations_match(sentence, expected):
    relations = extract_relations(tree(sentence), LEXICON).select("predicate", "role", "argument")
    assert sorted(map(" ".join, relations.rows())) == sorted(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    ("sentence", "negated"),
    [
        ("Lee/NNP/3/nsubj never/RB/3/advmod sell/VBD/0/root oil/NN/3/obj", True),
        ("Lee/NNP/2/nsubj sell/VBD/0/root no/DT/4/det oil/NN/2/obj", True),
        ("nobody/NN/2/nsubj sell/VBD/0/root oil/NN/2/obj", True),
        ("Lee/NNP/4/nsubj not/RB/4/advmod only/RB/4/advmod sell/VBD/0/root oil/NN/4/obj", False),
    ],
)
def test_negation_holds_for_the_whole_event(sentence, negated):
    assert extract_relations(tree(sentence), LEXICON)["negated"].to_list() == [negated, negated]


def test_an_excluded_conjunct_negates_only_its_own_link():
    tokens = tree("Lee/NNP/2/nsubj sell/VBD/0/root oil/NN/2/obj not/RB/5/advmod gas/NN/3/conj")
    assert extract_relations(tokens, LEXICON)["negated"].to_list() == [False, False, True]


def test_documents_do_not_affect_each_other():
    trees = [tree(sentence, doc=doc) for doc, (sentence, _) in enumerate(CASES.values())]
    expected = pl.concat(extract_relations(tokens, LEXICON) for tokens in trees)
    assert extract_relations(pl.concat(trees), LEXICON).equals(expected)


def test_long_coordination_is_fully_expanded():
    sentence = "buy/VB/0/root w/NN/1/obj " + " ".join(f"w{n}/NN/2/conj" for n in range(2000))
    assert len(extract_relations(tree(sentence), LEXICON)) == 2001


def test_predicates_are_listed_under_their_verbs():
    tokens = tree("sale/NN/3/nsubj was=be/VBD/3/aux fail/VBG/0/root press/NN/3/obj")
    assert find_predicates(tokens, LEXICON).rows() == [(0, 0, "sell"), (0, 2, "fail")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('(NOM :ORTH "sale"', "closing bracket"),
        ("sale sell", "no entry"),
        ('(NOM :ORTH "a)\n(NOM :ORTH "b")', "not closed"),
    ],
)
def test_malformed_lexicon_is_rejected(tmp_path, text, message):
    (tmp_path / "lexicon").write_text(text)
    with pytest.raises(ImpliedError, match=message):
        read_nomlex(tmp_path / "lexicon")
