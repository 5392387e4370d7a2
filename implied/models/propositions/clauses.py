"""Generate a clause that states one argument of a verb or copula."""

from implied.models.propositions.phrases import (
    NEGATIVE_QUANTIFIERS,
    Relation,
    choose_placeholder,
    has_marker,
    is_plural,
    strip_case_marker,
)
from implied.syntax.passages import Passage, Word, join_words

_RELATIVIZER_TAGS = ["WDT", "WP", "WRB"]
_FINITE_TAGS = ["VBD", "VBP", "VBZ", "MD"]
_NEGATIONS = ["not", "n't", "never", "neither", "longer"]
_CLITICS = {"'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}


def find_governors(tree: Passage, verb: Word) -> list[Word]:
    """Return the `xcomp` chain that ends in `verb`, outermost first: "plans", then "sell"."""
    chain = [verb]
    while chain[0].rel == "xcomp" and len(chain) < 4:
        chain.insert(0, tree.words[chain[0].head])
    return chain


def find_negations(tree: Passage, word: Word) -> list[Word]:
    """Return the words of the negating adverbial modifiers of `word`."""
    adverbs = (a for a in tree.get_children(word, "advmod") if a.form.lower() in _NEGATIONS)
    return [part for adverb in adverbs for part in tree.get_subtree(adverb)]


def build_clause(relation: Relation, verb: Word, with_participants: bool) -> list[str]:
    """Return the subject, auxiliary and remainder of a clause that states `relation`.

    Other participants become placeholders unless `with_participants` is true.
    """
    tree, argument = relation.hypothesis, relation.argument
    chain = find_governors(tree, verb)
    subject = _find_subject(relation, chain[0])
    argument_slot = next(
        (word for word in tree.iterate_ancestors(argument) if tree.words[word.head] in chain), None
    )
    argument_slot = (
        None
        if argument_slot in chain or (argument_slot and argument_slot.rel in {"conj", "parataxis"})
        else argument_slot
    )
    is_subject = _fills_subject(relation, chain[0], argument_slot, subject)

    def format_participant(word: Word) -> str:
        is_negative = any(
            part.lemma in NEGATIVE_QUANTIFIERS for part in [word, *tree.get_children(word)]
        )
        if not (with_participants or is_negative or word.rel in {"expl", "xcomp"}):
            return choose_placeholder(word, word == subject)
        words = relation.get_phrase(word)
        return join_words(
            strip_case_marker(words, word) if word in (subject, relation.gap) else words
        )

    def get_sort_key(slot: Word | None) -> float:
        """Keep postverbal slots in token order; sort fronted and clause-external slots last."""
        if slot and slot.token > slot.head and tree.words[slot.head] in chain:
            return slot.token
        return (
            verb.token + 0.5
            if slot and slot == relation.gap
            else len(tree.words) + (slot == argument_slot)
        )

    slots = _find_complements(relation, chain, subject, argument_slot, with_participants)
    prefix = (
        relation.format_bare_argument()
        if is_subject
        else format_participant(subject)
        if subject
        else "someone"
    )
    plural = prefix.lower() == "they" or bool(subject and is_plural(subject))
    first, *later = sorted(_collect_verb_group(tree, chain))
    segments: dict[float, str] = {word.token: _CLITICS.get(word.form, word.form) for word in later}
    segments[first.token] = _CLITICS.get(first.form, first.form)
    if prefix.lower() == "they":
        segments[first.token] = _pluralize_verb(first, segments[first.token])
    elif (
        subject and tree.get_children(subject, "conj") and not (plural or relation.annotated_words)
    ):
        segments[first.token] = _SINGULAR.get(
            first.form, segments[first.token]
        )  # only one conjunct remains
    segments |= {get_sort_key(slot): format_participant(slot) for slot in slots}
    if verb.upos not in {"VERB", "AUX"}:  # the complement of a copula
        segments[verb.token] = join_words(relation.get_phrase(verb))
    if not is_subject and argument != verb:
        phrase = relation.format_argument(argument_slot)
        unmarked = argument_slot is None and relation.role == "oblique"
        segments[get_sort_key(argument_slot)] = (
            _choose_preposition(relation, verb) + phrase if unmarked else phrase
        )
    rest = " ".join(segments[position] for position in sorted(segments)).replace(" n't", "n't")
    return [prefix, _choose_auxiliary(tree, chain[0], plural), rest]


def _pluralize_verb(verb: Word, form: str) -> str:
    if verb.lemma == "be":
        return {"VBZ": "are", "VBD": "were"}.get(verb.xpos, form)
    return verb.lemma if verb.xpos == "VBZ" else form


def _find_subject(relation: Relation, clause_head: Word) -> Word | None:
    tree = relation.hypothesis
    overt_subject = next(iter(tree.get_children(clause_head, "nsubj", "csubj", "expl")), None)
    if overt_subject is None or overt_subject.xpos not in _RELATIVIZER_TAGS:
        return overt_subject or relation.subject
    return tree.words[clause_head.head] if clause_head.deprel == "acl:relcl" else relation.subject


def _find_complements(
    relation: Relation,
    chain: list[Word],
    subject: Word | None,
    argument_slot: Word | None,
    with_participants: bool,
) -> list[Word]:
    """Return the complements of `chain`, excluding `subject` and `argument_slot`."""
    tree, verb = relation.hypothesis, chain[-1]
    slots = [
        slot for link in chain for slot in tree.get_children(link, "obj", "iobj", "ccomp", "xcomp")
    ]
    slots = [slot for slot in slots if slot not in chain and slot.xpos not in _RELATIVIZER_TAGS]
    if relation.gap and relation.gap != relation.argument:
        slots.append(relation.gap)
    slots = [slot for slot in slots if not (relation.gap and slot.lemma == "that")]
    if with_participants and not slots and (argument_slot is None or argument_slot.rel != "obl"):
        # "Buda is located" is incomplete without "on the Danube".
        slots = [slot for slot in tree.get_children(verb, "obl") if slot > verb][:1]
    return [slot for slot in slots if slot not in (argument_slot, subject)]


def _fills_subject(
    relation: Relation, clause_head: Word, argument_slot: Word | None, subject: Word | None
) -> bool:
    tree, argument = relation.hypothesis, relation.argument
    if argument_slot is not None:
        return argument_slot.rel in {"nsubj", "csubj"}
    if argument == subject:
        return True
    if relation.role in {"subject", "object", "indirect_object"}:
        perfect = any(aux.lemma == "have" for aux in tree.get_children(clause_head, "aux")[-1:])
        return (relation.role == "subject") != (clause_head.xpos == "VBN" and not perfect)
    nominal = argument.upos in {"NOUN", "PROPN", "PRON"} and not has_marker(relation.argument_words)
    overt_subject = (
        subject is not None and subject.head == clause_head.token and subject.upos != "PRON"
    )
    return relation.role != "oblique" and nominal and not overt_subject and argument < clause_head


def _choose_preposition(relation: Relation, verb: Word) -> str:
    """Return the preposition for an oblique antecedent, as in "the city where he died"."""
    tree = relation.hypothesis
    if has_marker(relation.argument_words):
        return ""
    parts = (part for slot in tree.get_children(verb, "obl") for part in tree.get_subtree(slot)[:2])
    stranded_prepositions = (
        part.form
        for part in parts
        if part.upos == "ADP"
        and (part.rel == "obl" or tree.words[part.head].xpos in _RELATIVIZER_TAGS)
    )
    return f"{next(stranded_prepositions, 'in')} "


def _collect_verb_group(tree: Passage, chain: list[Word]) -> list[Word]:
    words = []
    for link in chain:
        words += [
            link,
            *tree.get_children(link, "aux", "cop", "compound:prt"),
            *find_negations(tree, link),
        ]
        words += tree.get_children(link, "mark") if link != chain[0] else []
    return words


def _choose_auxiliary(tree: Passage, verb: Word, plural: bool) -> str:
    """Return the auxiliary that a non-finite or conjoined `verb` needs in a main clause."""
    if tree.get_children(verb, "aux", "cop") or verb.xpos in _FINITE_TAGS:
        return ""
    first = tree.words[verb.head]
    if (
        verb.rel == "conj"
        and first.xpos == verb.xpos
        and (shared := tree.get_children(first, "aux"))
    ):
        return join_words(sorted(shared + find_negations(tree, first)))
    if verb.xpos == "VBG":
        return "are" if plural else "is"
    if verb.xpos == "VBN":
        return "" if tree.get_children(verb, "nsubj", "obj") else "were" if plural else "was"
    if tree.get_children(verb, "nsubj"):
        return ""
    return "will" if tree.get_children(verb, "mark") else "should"
