"""Record the entries of a corpus that were skipped."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from implied.errors import ImpliedError
from implied.files.text import replace_surrogates

MALFORMED, OTHER_KIND, EMPTY, NOT_ENGLISH = "malformed", "of another kind", "empty", "not English"

_EARLY_CHECK_COUNT = 100_000  # from this many malformed documents on, the fraction is checked early


class Skipped(NamedTuple):
    """A row of skipped.tsv. `place` is the location of the file or record."""

    place: str
    kind: str
    reason: str


class SkipLog:
    """Collects `entries`, and raises an error when too many documents are malformed."""

    def __init__(self, max_fraction: float = 0) -> None:
        """`max_fraction` of each corpus may be malformed. Unless it is 0, one document may."""
        self.entries: list[Skipped] = []
        self._max_fraction = max_fraction
        self._malformed: list[Skipped] = []  # in the corpus that is being read

    def add(self, skipped: Skipped, valid_count: int = 0) -> None:
        """Record `skipped`. `valid_count` is the number of valid documents read so far."""
        # A file's name need not be UTF-8.
        self.entries.append(skipped := Skipped(*map(replace_surrogates, skipped)))
        if skipped.kind == MALFORMED:
            if not self._max_fraction:
                raise ImpliedError(skipped.reason)
            self._malformed.append(skipped)
            if len(self._malformed) >= _EARLY_CHECK_COUNT:
                self._check_fraction(valid_count)

    def end_corpus(self, valid_count: int) -> None:
        """Check the corpus's fraction of malformed documents, and reset it for the next one."""
        self._check_fraction(valid_count)
        self._malformed = []

    def _check_fraction(self, valid_count: int) -> None:
        count = len(self._malformed)
        if count > min(valid_count, 1) and count / (count + valid_count) > self._max_fraction:
            first_reasons = "\n".join(skipped.reason for skipped in self._malformed[:5])
            raise ImpliedError(
                f"{first_reasons}\nMalformed documents: {count:,} of {count + valid_count:,}, "
                f"which is over `max_skipped` ({self._max_fraction:g}). Fix them, or increase it."
            )


def build_skipped_table(rows: Sequence[Sequence[str]]) -> pl.DataFrame:
    """Return `rows` as a table with the fields of `Skipped` as its columns."""
    return pl.DataFrame(rows, dict.fromkeys(Skipped._fields, pl.String), orient="row")


def make_malformed_entry(location: str, error: object) -> Skipped:
    """Return a `MALFORMED` entry whose reason is `str(error)`."""
    return Skipped(location, MALFORMED, str(error))
