"""Decide which of the checker's results the relation recogniser reviews, and combine the two.

The recogniser is several times slower, and better on relations that a nominalization implies.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

_MIN_PROBABILITY, _MAX_PROBABILITY = 0.25, 0.5  # of a doubtful claim


class CheckedRelation(NamedTuple):
    """A relation of a claim. `probability` is 0 if its predicate or argument is in a span."""

    instance: int
    predicate_word: int
    probability: float


class CheckedClaim(NamedTuple):
    """The checker's result for one claim. `span_words` are the word indices of its spans."""

    probability: float
    span_words: set[int]
    relations: list[CheckedRelation]

    def list_doubtful(self, unstated: Collection[int]) -> list[int]:
        """Return the relations that decide the claim, if all its span words are their predicates.

        They must all be among `unstated`, the ids of the aligned relations that are not explicit.
        """
        relations = [r for r in self.relations if r.predicate_word in self.span_words]
        is_doubtful = (
            _MIN_PROBABILITY <= self.probability < _MAX_PROBABILITY
            and self.span_words == {relation.predicate_word for relation in relations}
            and all(relation.instance in unstated for relation in relations)
        )
        return [relation.instance for relation in relations] if is_doubtful else []

    def apply_review(self, reviewed: Mapping[int, float]) -> tuple[float, list[float]]:
        """Return the probability of the claim, and that of each relation, which is never lower."""
        decisive = [reviewed[instance] for instance in self.list_doubtful(reviewed)]
        probability = max(self.probability, min(decisive, default=0))
        return probability, [
            max(probability, reviewed.get(relation.instance, relation.probability))
            for relation in self.relations
        ]
