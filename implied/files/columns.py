"""Map a table's header to canonical column names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from implied.errors import ImpliedError
from implied.files.text import replace_surrogates

PASSAGES = ["text", "hypothesis"]

_ALIASES = {
    "text": ["premise", "sentence1", "sentence_1", "article", "document", "body", "content"],
    "hypothesis": ["sentence2", "sentence_2", "summary", "claim"],
}
# Other fact checkers' names. They apply only to a table of pairs that has none of those above.
_CHECKER_NAMES = {"text": ["source", "context", "contexts"], "hypothesis": ["response", "answer"]}


class Record(NamedTuple):
    """A row of a table, in any format."""

    location: str  # the file and the line, row or record number
    values: dict[str, Any]
    error_message: str | None = None  # set if the row is malformed


class Columns(NamedTuple):
    """The columns that a reader requests from a table."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    others: bool = False  # keep the remaining columns, under their names in the header

    def list_missing(self, header: Sequence[str]) -> list[str]:
        """Return the required columns that `header` has under neither their name nor an alias."""
        normalized = list(map(normalize_column_name, header))
        return [name for name in self.required if not _find_column_indices(name, normalized, self)]

    def resolve_names(self, header: Sequence[str], location: str) -> Mapping[int, str]:
        """Map each kept column's index to its name. Raise `ImpliedError` if one is ambiguous."""
        try:
            return _resolve_names(self, tuple(header))
        except ImpliedError as error:
            raise ImpliedError(f"{location}: {error}") from None

    def make_missing_error(self, location: str, header: Sequence[str]) -> ImpliedError:
        """Return the error for a `header` that lacks required columns."""
        return ImpliedError(
            f"{location} lacks these columns: {', '.join(self.list_missing(header))}. It needs a "
            f"header with {', '.join(self.required)}, and has {format_column_names(header)}."
        )


def normalize_column_name(cell: str) -> str:
    """Lowercase and trim `cell`, and replace spaces and hyphens with underscores."""
    return re.sub(r"[\s_-]+", "_", cell[:99].strip().strip('"\ufeff').strip().lower())


def format_column_names(names: Iterable[str]) -> str:
    """Join `names` for a message, truncated because a first row can be arbitrarily long."""
    return ", ".join(filter(None, (" ".join(name[:99].split()) for name in names)))[:200] or "none"


def _find_column_indices(name: str, normalized: list[str], columns: Columns) -> list[int]:
    """Match the aliases of `name` only if `name` itself is absent."""
    has_pairs = "hypothesis" in (*columns.required, *columns.optional)
    tiers = [[name], _ALIASES.get(name, []), _CHECKER_NAMES.get(name, []) * has_pairs]
    accepted_names = next((tier for tier in tiers if set(tier) & set(normalized)), [])
    return [index for index, header_name in enumerate(normalized) if header_name in accepted_names]


@lru_cache(maxsize=256)  # called once per JSON record
def _resolve_names(columns: Columns, header: tuple[str, ...]) -> dict[int, str]:
    normalized = list(map(normalize_column_name, header))
    names: dict[int, str] = {}
    for name in (*columns.required, *columns.optional):
        indices = _find_column_indices(name, normalized, columns)
        if len(indices) > 1:
            candidates = format_column_names(header[index] for index in indices)
            raise ImpliedError(f"`{name}` could be any of the columns {candidates}. Name one so.")
        names |= dict.fromkeys(indices, name)
    used_names = set(names.values())
    for index, header_name in enumerate(header if columns.others else ()):
        if index not in names:
            name = replace_surrogates(header_name.strip()) or f"column_{index + 1}"
            while name in used_names:
                name = f"{name}_{index + 1}"
            names[index] = name
            used_names.add(name)
    return dict(sorted(names.items()))
