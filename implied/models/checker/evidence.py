"""Select the statements of a Text that bear on a claim."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from implied.datasets.responses import Span
from implied.models.checker.statements import Statement

_TERM = re.compile(r"\d+(?:[.,]\d+)*|[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_STOP_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "and",
        "or",
        "but",
        "of",
        "to",
        "in",
        "on",
        "at",
        "by",
        "for",
        "with",
        "from",
        "as",
        "is",
        "are",
        "was",
        "were",
        "be",
        "been",
        "being",
        "has",
        "have",
        "had",
        "do",
        "does",
        "did",
        "will",
        "would",
        "can",
        "could",
        "it",
        "its",
        "he",
        "she",
        "they",
        "his",
        "her",
        "their",
        "him",
        "them",
        "this",
        "that",
        "these",
        "those",
        "who",
        "which",
        "s",
        "also",
        "there",
    ]
)
_STEM_LENGTH = 5  # "withdrawal" and "withdraw" then match
_CONTEXT_WEIGHT = 0.3  # of a term of the context, against one of the claim
_BIGRAM_WEIGHT = 0.5
_REPEAT_DISCOUNT = 0.3  # of a term's weight, each time a selected statement has it
_NEIGHBOUR_WEIGHTS = (0.3, 0.15)  # of a selected statement's gain, for the previous and next one
_LEAD_BONUS = 1.5  # the first statement often names the topic


def extract_terms(text: str) -> dict[str, float]:
    """Return the stems of the content words of `text`, and their bigrams, with their weights."""
    words = (word.lower() for word in _TERM.findall(text))
    stems = [
        word.replace(",", "")
        if word[0].isdigit()
        else re.sub("(?<=...)(ing|ed|es|s|e)$", "", word)[:_STEM_LENGTH]
        for word in words
        if word not in _STOP_WORDS
    ]
    bigrams = map(" ".join, pairwise(stems))
    return dict.fromkeys(stems, 1.0) | dict.fromkeys(bigrams, _BIGRAM_WEIGHT)


class EvidenceIndex:
    """An inverted index of a Text's `statements`, whose lengths are `token_counts`."""

    def __init__(self, statements: Sequence[Statement], token_counts: Sequence[int]) -> None:
        self.statements = statements
        self._token_counts = np.array(token_counts, np.int64)
        postings = defaultdict(list)
        for index, statement in enumerate(statements):
            for term in extract_terms(f"{statement.speaker} {statement.text}"):
                postings[term].append(index)
        self._postings = {term: np.array(indices) for term, indices in postings.items()}

    def select_statements(self, claim: str, context: str, token_budget: int) -> list[int]:
        """Return statement indices, the most relevant first, until `token_budget` is spent.

        Selection is greedy by inverse document frequency. A term counts for less once it is
        covered, so that evidence in several places is found.
        """
        query = {term: _CONTEXT_WEIGHT * weight for term, weight in extract_terms(context).items()}
        query |= extract_terms(claim)
        count = len(self.statements)
        postings = [self._postings[term] for term in query if term in self._postings]
        weights = [
            weight * np.log(1 + count / len(self._postings[term]))
            for term, weight in query.items()
            if term in self._postings
        ]
        bonus: NDArray[np.float64] = np.zeros(count + 1)
        is_available = np.ones(count, bool)
        selected: list[int] = []
        while is_available.any():
            gains = bonus[:count].copy()
            for indices, weight in zip(postings, weights, strict=True):
                gains[indices] += weight
            best = int(np.where(is_available, gains, -1).argmax())
            bonus[[best - 1, best + 1]] += gains[best] * np.array(_NEIGHBOUR_WEIGHTS)
            bonus[0] += 0 if selected else _LEAD_BONUS
            selected.append(best)
            token_budget -= int(self._token_counts[best])
            is_available[best] = False
            is_available &= self._token_counts <= token_budget
            weights = [
                weight * (_REPEAT_DISCOUNT if best in indices else 1)
                for indices, weight in zip(postings, weights, strict=True)
            ]
        return selected

    def locate_best_statement(self, claim: str, context: str) -> Span:
        """Return the span in the Text of the most relevant statement; empty if there is none."""
        for index in self.select_statements(claim, context, token_budget=0):
            piece = self.statements[index].piece
            return Span(int(piece.starts[0]), int(piece.ends[-1]))
        return Span(0, 0)

    def join_statements(self, indices: Sequence[int]) -> str:
        """Return these statements in the Text's order, each with its speaker where needed."""
        parts = []
        for index in sorted(indices):
            statement = self.statements[index]
            if statement.speaker and index - 1 not in indices:
                parts.append(statement.speaker)
            parts.append(statement.text + "." * statement.text[-1].isalnum())
        return " ".join(parts)
