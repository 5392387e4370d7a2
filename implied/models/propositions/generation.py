"""Verbalize one relation of a Hypothesis as a short sentence, after Roit et al. (2024).

For the mill in "She may sell the mill, which is old, to Zeta", the proposition is "Someone may
sell the mill." With the event's other core participants it is "She may sell the mill."
"""

import re

from implied.models.propositions.assertion import HEDGES, is_nonveridical
from implied.models.propositions.clauses import build_clause, find_negations
from implied.models.propositions.phrases import (
    NEGATIVE_QUANTIFIERS,
    ROLE_PRESERVING_RELATIONS,
    Relation,
)
from implied.syntax.passages import Word, join_words

_NEGATION = re.compile(r"(?i)\b(not|never|no|nobody|nothing|none)\b|n't")


def generate_proposition(relation: Relation, with_participants: bool = False) -> str:
    """Return a sentence that states `relation`, for use as an NLI hypothesis.

    Fall back to the predicate's whole sentence if the short form would assert an event that the
    Hypothesis does not. `with_participants` includes the event's other core arguments.
    """
    tree, predicate = relation.hypothesis, relation.predicate
    # "Someone did not buy something" is trivially true, so a negation keeps its participants.
    with_participants |= relation.negated
    if predicate.rel == "cop":
        parts = build_clause(relation, tree.words[predicate.head], with_participants)
    elif predicate.upos in {"VERB", "AUX"} or _is_copular_argument(relation):
        parts = build_clause(relation, predicate, with_participants)
    else:
        parts = _build_nominal_clause(relation, with_participants)
    sentence = " ".join(filter(None, parts))
    if is_nonveridical(tree, predicate) or (relation.negated and not _NEGATION.search(sentence)):
        return join_words(tree.get_sentence(predicate))
    return f"{sentence[0].upper()}{sentence[1:]}".rstrip(" .,;:") + "."


def _find_argument_slot(relation: Relation) -> Word | None:
    """Return the dependent of the predicate whose subtree contains the argument."""
    ancestors = relation.hypothesis.iterate_ancestors(relation.argument)
    slot = next((word for word in ancestors if word.head == relation.predicate.token), None)
    return None if slot == relation.predicate else slot


def _is_copular_argument(relation: Relation) -> bool:
    """Return whether the predicate has a copula and the argument attaches to that clause."""
    slot = _find_argument_slot(relation)
    in_phrase = slot is not None and slot.rel in {"nmod", "compound", "amod"}
    return bool(relation.hypothesis.get_children(relation.predicate, "cop")) and not in_phrase


def _build_nominal_clause(relation: Relation, with_participants: bool) -> list[str]:
    tree, noun, slot = relation.hypothesis, relation.predicate, _find_argument_slot(relation)
    if slot is not None and slot.rel in {"nsubj", *ROLE_PRESERVING_RELATIONS}:
        slot = None
    noun_phrase = _format_noun_phrase(relation, slot, with_participants)
    plural = noun.xpos in {"NNS", "NNPS"}
    subject = next(iter(tree.get_children(noun, "nsubj")), None)
    copula = join_words(
        sorted([*tree.get_children(noun, "cop", "aux"), *find_negations(tree, noun)])
    )
    verb_text = copula if subject and tree.get_children(noun, "cop") else "are" if plural else "is"
    if slot is None and relation.is_participant_noun and relation.role != "oblique":
        complements = tree.get_children(noun, "nmod") if with_participants else []
        rest = [join_words(relation.get_phrase(word)) for word in complements if word > noun]
        return [relation.format_bare_argument(), verb_text, noun_phrase, *rest]
    prefix = join_words(relation.get_phrase(subject)) if subject and with_participants else "there"
    if slot is not None and slot < noun:
        return [prefix, verb_text, noun_phrase]
    phrase = relation.format_argument(slot)
    return [
        prefix,
        verb_text,
        noun_phrase,
        "involving" * (phrase == relation.format_bare_argument()),
        phrase,
    ]


def _format_noun_phrase(relation: Relation, slot: Word | None, with_participants: bool) -> str:
    """Return the predicate noun with a determiner and the premodifiers that must be retained."""
    tree, noun = relation.hypothesis, relation.predicate
    modifiers = tree.get_children(noun, "det", "compound", "amod", "nummod", "nmod:poss")
    retained = [
        m for m in modifiers if with_participants or m.form.lower() in NEGATIVE_QUANTIFIERS + HEDGES
    ]
    retained += [slot] if slot and slot < noun else []
    words = sorted({word for modifier in retained for word in tree.get_subtree(modifier)})
    noun_phrase = join_words([*words, noun])
    if noun.xpos in {"NNS", "NNPS"} or any(word.deprel in {"det", "nmod:poss"} for word in words):
        return noun_phrase
    return f"{'an' if noun_phrase[0].lower() in 'aeiou' else 'a'} {noun_phrase}"
