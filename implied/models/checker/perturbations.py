"""Make unsupported sentences from supported ones, by editing their parses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from implied.datasets.responses import Response, Span, SpanKind
from implied.syntax.passages import Passage, Word

_NAME_TYPES = frozenset(["PERSON", "ORG", "GPE", "NORP", "LOC", "FAC"])
_VALUE_TYPES = frozenset(["DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL"])


class Sentence(NamedTuple):
    """A supported sentence, as a response of its own, with its parse."""

    response: Response
    parse: Passage

    def get_text(self, words: Sequence[Word]) -> str:
        """Return the characters from the first of `words` to the last."""
        return self.response.hypothesis[words[0].start : words[-1].end]

    def find_entities(self) -> list[list[Word]]:
        """Return the words of each name, date and amount."""
        runs = groupby(self.parse.words, key=lambda word: word.entity)
        return [list(words) for entity, words in runs if entity in _NAME_TYPES | _VALUE_TYPES]

    def find_adjuncts(self) -> list[list[Word]]:
        """Return the words of each oblique or adverbial clause that follows its verb."""
        heads = (w for w in self.parse.words if w.deprel in ("obl", "advcl") and w.token > w.head)
        return [words for words in map(self.parse.get_subtree, heads) if 3 <= len(words) <= 12]


type Edit = tuple[int, int, str, SpanKind]  # start, end, replacement and the kind of error
type Perturbation = Callable[[Sentence, Sentence, Sentence, Random], list[Edit]]


def perturb_sentences(sentences: Sequence[Sentence], count: int, seed: int) -> Iterator[Response]:
    """Yield up to `count` unsupported responses, at most one for each of `sentences`."""
    random, by_text = Random(seed), defaultdict(list)
    for sentence in sentences:
        by_text[sentence.response.text].append(sentence)
    for sentence in random.sample(sentences, min(count, len(sentences))):
        sibling, stranger = random.choice(by_text[sentence.response.text]), random.choice(sentences)
        for perturb in random.sample(_PERTURBATIONS, len(_PERTURBATIONS)):
            if edits := perturb(sentence, sibling, stranger, random):
                yield _apply_edits(sentence.response, edits)
                break


def _apply_edits(response: Response, edits: list[Edit]) -> Response:
    hypothesis, spans, done = "", [], 0
    for start, end, replacement, kind in sorted(edits):
        hypothesis += response.hypothesis[done:start] + replacement
        spans.append(Span(len(hypothesis) - len(replacement.lstrip()), len(hypothesis), kind))
        done = end
    hypothesis += response.hypothesis[done:]
    return response._replace(hypothesis=hypothesis, supported=False, spans=spans)


def _replace_entity(
    target: Sentence, donor: Sentence, kind: SpanKind, random: Random
) -> list[Edit]:
    own_words = {word.lemma for word in target.parse.words}
    options = [
        (old[0].start, old[-1].end, donor.get_text(new), kind)
        for old in target.find_entities()
        for new in donor.find_entities()
        if old[0].entity == new[0].entity and own_words.isdisjoint(word.lemma for word in new)
    ]
    return [random.choice(options)] if options else []


def _confuse_entity(target: Sentence, sibling: Sentence, _: Sentence, random: Random) -> list[Edit]:
    """Use another entity of the same Text."""
    return _replace_entity(target, sibling, "contradicted", random)


def _invent_entity(target: Sentence, _: Sentence, stranger: Sentence, random: Random) -> list[Edit]:
    """Use an entity of another Text."""
    edits = _replace_entity(target, stranger, "absent", random)
    return [edit for edit in edits if edit[2].lower() not in target.response.text.lower()]


def _change_number(target: Sentence, _: Sentence, __: Sentence, random: Random) -> list[Edit]:
    numbers = [word for word in target.parse.words if re.fullmatch(r"\d[\d,.]*", word.form)]
    if not numbers:
        return []
    word = random.choice(numbers)
    digits = [match.start() for match in re.finditer("[1-9]", word.form)] or [0]
    index = digits[-1] if re.fullmatch(r"(19|20)\d\d", word.form) else digits[0]
    digit = random.choice([d for d in "123456789" if d != word.form[index]])
    return [
        (word.start, word.end, word.form[:index] + digit + word.form[index + 1 :], "contradicted")
    ]


def _negate_verb(target: Sentence, _: Sentence, __: Sentence, random: Random) -> list[Edit]:
    if re.search(r"(?i)\b(not|no|never)\b|n't", target.response.hypothesis):
        return []
    forms = {"VBD": "did not", "VBZ": "does not", "VBP": "do not"}
    options: list[Edit] = [
        (
            word.start,
            word.end,
            f"{word.form} not" if word.upos == "AUX" else f"{forms[word.xpos]} {word.lemma}",
            "contradicted",
        )
        for word in target.parse.words
        if word.xpos in forms and word.token > 0 and word.form.isalpha()
    ]
    return [random.choice(options)] if options else []


def _swap_roles(target: Sentence, _: Sentence, __: Sentence, random: Random) -> list[Edit]:
    """Exchange a subject with a name of the same type in another role."""
    names = [words for words in target.find_entities() if words[0].entity in _NAME_TYPES]
    options = [
        (subject, other)
        for subject in names
        for other in names
        if subject[-1].rel == "nsubj"
        and other[-1].rel in ("obj", "iobj", "obl", "nmod")
        and subject[0].entity == other[0].entity
        and subject[-1].lemma != other[-1].lemma
    ]
    if not options:
        return []
    pair = random.choice(options)
    return [
        (old[0].start, old[-1].end, target.get_text(new), "contradicted")
        for old, new in (pair, pair[::-1])
    ]


def _add_adjunct(target: Sentence, _: Sentence, stranger: Sentence, random: Random) -> list[Edit]:
    """Append an adjunct of an event in another Text."""
    adjuncts, last = stranger.find_adjuncts(), target.parse.words[-1]
    if not adjuncts or last.form != "." or stranger.response.text == target.response.text:
        return []
    return [(last.start, last.start, f" {stranger.get_text(random.choice(adjuncts))}", "absent")]


_PERTURBATIONS: list[Perturbation] = [
    *[_confuse_entity] * 2,
    _invent_entity,
    _change_number,
    _negate_verb,
    _swap_roles,
    _add_adjunct,
]
