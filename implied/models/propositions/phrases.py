"""A Hypothesis relation and the phrases from which its proposition is generated."""

from dataclasses import dataclass

from implied.syntax.passages import Passage, Word, join_words

ROLE_PRESERVING_RELATIONS = ["conj", "appos"]
NEGATIVE_QUANTIFIERS = ["nobody", "nothing", "none", "neither", "no"]

_PERIPHERAL_RELATIONS = ["acl:relcl", "appos", "parataxis", "advcl", "dep", "discourse"]
_CLAUSAL_RELATIONS = ["nsubj", "csubj", "cop", "aux", "expl", "mark", "obl", "advmod", "ccomp"]
_PERSONAL_PRONOUNS = ["he", "she", "him", "her", "i", "we", "you", "who"]
_AGENT_ENTITY_TYPES = ["PERSON", "ORG", "GPE", "NORP"]


@dataclass(frozen=True)
class Relation:
    """A predicate-argument pair in a parsed Hypothesis, with its syntactic context."""

    hypothesis: Passage
    predicate: Word
    argument: Word
    role: str
    negated: bool
    subject: Word | None  # the overt or inferred subject of the predicate's clause
    gap: Word | None  # the gapped object of a relative clause: "the mill that he sold"
    annotated_words: list[Word] | None  # the argument's span, if it has several words
    is_participant_noun: bool  # the predicate denotes a participant: "founder"

    @property
    def heads(self) -> list[Word]:
        """The head words of the predicate and the argument."""
        return [self.predicate, self.argument]

    @property
    def argument_words(self) -> list[Word]:
        """The annotated span if there is one, otherwise the argument's phrase."""
        return self.annotated_words or self.get_phrase(self.argument)

    def get_phrase(self, root: Word) -> list[Word]:
        """Return the subtree of `root` without peripheral modifiers and later conjuncts.

        Any branch that contains the predicate is excluded too.
        """
        tree = self.hypothesis
        excluded = tree.get_children(root, *_PERIPHERAL_RELATIONS, "conj", "cc", "punct")
        if tree.get_children(root, "cop") and root.rel != "ccomp":
            excluded += tree.get_children(root, *_CLAUSAL_RELATIONS)
        ancestors = tree.iterate_ancestors(self.predicate)
        excluded += [word for word in ancestors if word != root and word.head == root.token]
        head = tree.words[root.head]
        if root.rel == "compound" and head.upos == root.upos == "PROPN" and head.rel != "compound":
            return self.get_phrase(head)  # expand a name's component to the full name
        return tree.get_subtree(root, [word for word in excluded if word.form != "-"])

    def format_bare_argument(self) -> str:
        """Return the argument's text without its preposition or possessive ending."""
        return join_words(strip_case_marker(self.argument_words, self.argument))

    def format_argument(self, slot: Word | None) -> str:
        """Return the argument's text in postverbal position, with the preposition of `slot`."""
        words = self.argument_words
        if slot is None:
            is_object = self.role in {"object", "indirect_object"}
            return self.format_bare_argument() if is_object else join_words(words)
        path = list(self.hypothesis.iterate_ancestors(self.argument))
        if not self.annotated_words and any(
            word.rel not in ROLE_PRESERVING_RELATIONS for word in path[: path.index(slot)]
        ):
            return join_words(sorted({*self.get_phrase(slot), *words}))
        markers = [w for w in self.hypothesis.get_children(slot, "case", "mark") if w < slot]
        return join_words(words if has_marker(words) else sorted({*markers, *words}))


def strip_case_marker(words: list[Word], head: Word) -> list[Word]:
    """Remove the `case` dependents of `head` from `words`, unless no word would remain."""
    return [word for word in words if word.rel != "case" or word.head != head.token] or words


def has_marker(words: list[Word]) -> bool:
    """Return whether `words` start with an adposition, subordinator or particle."""
    return words[0].upos in {"ADP", "SCONJ", "PART"}


def choose_placeholder(word: Word, is_subject: bool) -> str:
    """Return the pronoun that replaces `word`, matching its number and animacy."""
    person = word.lemma in _PERSONAL_PRONOUNS or word.entity in (
        _AGENT_ENTITY_TYPES if is_subject else ["PERSON"]
    )
    if is_subject and is_plural(word):
        return "some"
    if is_subject and not person and word.upos != "PRON":
        return "they"  # neutral in animacy; NLI models over-accept "someone or something"
    return "someone" if person else "something"


def is_plural(word: Word) -> bool:
    """Return whether `word` takes plural agreement; numerals count as plural."""
    return word.xpos in {"NNS", "CD"} or word.form.lower() in {
        "we",
        "you",
        "they",
        "these",
        "those",
    }
