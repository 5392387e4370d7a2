"""Turn a Text and a Hypothesis into the requests of the checker's network."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import nan
from typing import Any, NamedTuple

from implied.datasets.responses import Response, Span
from implied.models.checker.evidence import EvidenceIndex
from implied.models.checker.requests import WORD, Example, Request
from implied.models.checker.statements import Statement, split_statements

_ANAPHOR = re.compile(r"(?i)(?:\w+, )?(?:he|she|it|they|his|her|its|their|this|these|both)\b")
_FRAGMENT_WORDS = 10  # up to this length, a statement is read with its list's lead-in
_CHARACTERS_PER_TOKEN = 4


class Claim(NamedTuple):
    """A statement of a Hypothesis, ready to be scored."""

    request: Request
    word_spans: list[tuple[int, int]]  # of each word of the claim, in the original Hypothesis
    text_index: EvidenceIndex

    def find_words(self, start: int, end: int) -> list[int]:
        """Return the indices of the words that overlap this span of the Hypothesis."""
        return [i for i, (low, high) in enumerate(self.word_spans) if low < end and start < high]


class ClaimBuilder:
    """Pair each statement of a Hypothesis with up to `evidence_tokens` of its Text.

    A request has at most `max_length` tokens.
    """

    def __init__(self, tokenizer: Any, max_length: int, evidence_tokens: int) -> None:
        self._tokenizer, self._max_length = tokenizer, max_length
        self._evidence_tokens = min(evidence_tokens, max_length // 2 + max_length // 4)
        self._get_index = lru_cache(maxsize=8)(self._build_index)

    def build_claims(self, text: str, hypothesis: str, question: str = "") -> Iterator[Claim]:
        """Yield a claim for each statement of `hypothesis`, in order."""
        index = self._get_index(text)
        lead_in = previous = ""
        for statement in self._split(hypothesis, self._max_length // 4, is_response=True):
            words = list(re.finditer(WORD, statement.text))
            context_parts = [
                question,
                lead_in * (len(words) <= _FRAGMENT_WORDS),
                previous if _ANAPHOR.match(statement.text) else statement.speaker,
            ]
            context = self._truncate(" ".join(filter(None, dict.fromkeys(context_parts))))
            request = Request("", context, statement.text)
            spare_tokens = self._max_length - self._count_tokens([request.nli_hypothesis])[0] - 8
            selected = index.select_statements(
                statement.text, context, min(self._evidence_tokens, spare_tokens)
            )
            piece = statement.piece
            yield Claim(
                request._replace(evidence=index.join_statements(selected)),
                [(int(piece.starts[w.start()]), int(piece.ends[w.end() - 1])) for w in words],
                index,
            )
            previous = statement.text
            lead_in = previous if previous.endswith(":") else lead_in

    def _build_index(self, text: str) -> EvidenceIndex:
        statements = self._split(text, self._evidence_tokens // 3, is_response=False)
        return EvidenceIndex(statements, self._count_tokens([s.text for s in statements]))

    def _split(self, text: str, max_tokens: int, is_response: bool) -> list[Statement]:
        """Split `text`, and halve each statement until it has at most `max_tokens`."""
        statements = split_statements(text, _CHARACTERS_PER_TOKEN * max_tokens, is_response)
        while True:
            counts = self._count_tokens([statement.text for statement in statements])
            if max(counts, default=0) <= max_tokens:
                return statements
            statements = [
                part
                for statement, count in zip(statements, counts, strict=True)
                for part in (statement.split_in_half() if count > max_tokens else [statement])
            ]

    def _truncate(self, context: str) -> str:
        while context and self._count_tokens([context])[0] > self._max_length // 8:
            context = context[len(context) // 4 + 1 :].partition(" ")[2]
        return context

    def _count_tokens(self, texts: Sequence[str]) -> list[int]:
        if not texts:
            return []
        encoded = self._tokenizer(list(texts), add_special_tokens=False, verbose=False)
        return list(map(len, encoded["input_ids"]))


def label_claims(claims: Sequence[Claim], response: Response) -> Iterator[Example]:
    """Yield each claim of `response` with the gold labels that its annotation determines.

    Where an unsupported response has no spans, only a sole claim can be labelled.
    """
    for claim in claims:
        word_count = len(claim.word_spans)
        words, kinds = [0.0] * word_count, [nan] * word_count
        for span in response.spans:
            for word in claim.find_words(span.start, span.end):
                words[word], kinds[word] = 1.0, _get_contradiction_label(span)
        sentence = max(words)
        if not response.supported and not response.spans:
            words, sentence = [nan] * word_count, 1.0 if len(claims) == 1 else nan
        relations, labels = [], []
        for relation in response.relations:
            if indices := locate_relation(claim, relation.predicate, relation.argument):
                relations.append(indices)
                labels.append(float(not relation.supported))
        if response.supported is None:
            sentence = 1.0 if any(labels) else nan
        if labels or sentence == sentence:
            request = claim.request._replace(relations=relations)
            yield Example(request, sentence, words, kinds, labels)


def locate_relation(
    claim: Claim, predicate: tuple[int, int], argument: tuple[int, int]
) -> tuple[int, int, int] | None:
    """Return an entry of `Request.relations`, or None unless `claim` has both spans."""
    predicate_words, argument_words = claim.find_words(*predicate), claim.find_words(*argument)
    if not (predicate_words and argument_words):
        return None
    return predicate_words[-1], argument_words[0], argument_words[-1]


def _get_contradiction_label(span: Span) -> float:
    return {"contradicted": 1.0, "absent": 0.0}.get(span.kind or "", nan)
