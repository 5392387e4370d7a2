"""The inputs of the checker's network, and their labels."""

from collections.abc import Sequence
from typing import NamedTuple

WORD = r"\S+"  # the unit that the word head scores


class Request(NamedTuple):
    """One claim with its evidence."""

    evidence: str
    context: str  # the question, lead-in or antecedent sentence; it is read, but not scored
    claim: str
    # Word indices in `claim`: the predicate, and the first and the last word of the argument.
    relations: Sequence[tuple[int, int, int]] = ()

    @property
    def nli_hypothesis(self) -> str:
        """The second segment of the model's input. It ends with `claim`."""
        return f"{self.context} => {self.claim}" if self.context else self.claim


class Example(NamedTuple):
    """A request with gold labels: 1 for unsupported or contradicted, 0 if not, NaN if unknown."""

    request: Request
    sentence: float
    words: Sequence[float]
    contradiction: Sequence[float]
    relations: Sequence[float] = ()
