"""Find the header of a CSV, TSV or xlsx table, and convert its rows to records."""

import re
from collections.abc import Iterable, Sequence

from implied.errors import ImpliedError
from implied.files.columns import PASSAGES, Columns, Record, normalize_column_name

FORMULA = r"[=+\-@\t\r]"  # the first character of a cell that spreadsheets evaluate
MAX_TITLE_ROWS = 50

_FORMULA_GUARD = re.compile(f"^'(?={FORMULA})")


class Header:
    """A table's header, resolved against the requested `columns`."""

    def __init__(self, header_cells: Sequence[str], columns: Columns, location: str) -> None:
        self.width = len(header_cells)
        self._normalized_names = list(map(normalize_column_name, header_cells))
        self._names = columns.resolve_names(header_cells, location)

    def build_record(
        self, cells: Sequence[str], location: str, error_message: str | None = None
    ) -> Record | None:
        """Return None for an empty row or a repeated header. Trim all cells except `PASSAGES`."""
        if not any(map(str.strip, cells)) or self._is_repeated_header(cells):
            return None
        if error_message:  # the cells after the first may have shifted
            return Record(
                location,
                {"id": _unescape_cell(cells[0])} if self._normalized_names[0] == "id" else {},
                error_message,
            )
        values = {}
        for index, name in self._names.items():
            cell = cells[index] if index < len(cells) else None
            if cell is None and name == "text":
                return self.build_record(cells, location, self.format_column_count_error(cells))
            if cell or self._normalized_names[index]:
                values[name] = (cell or "") if name in PASSAGES else _unescape_cell(cell or "")
        return Record(location, values)

    def format_column_count_error(self, cells: Sequence[str]) -> str:
        """Return the message for a row whose cell count differs from `width`."""
        return f"the header has {self.width} columns, and this row {len(cells)}"

    def _is_repeated_header(self, cells: Sequence[str]) -> bool:
        return normalize_column_name(cells[0]) == self._normalized_names[
            0
        ] and self._normalized_names == [*map(normalize_column_name, cells)]


def find_header_index(
    rows: Sequence[Sequence[str]], columns: Columns, location: str, candidates_per_line: int = 1
) -> int | None:
    """Return the index of the first of `rows` that has the required columns, or None.

    A title such as "Content,News" is skipped if the next row is wider, has the canonical names and
    matches more columns. Each line has `candidates_per_line` consecutive entries in `rows`.
    """
    headers = (index for index, cells in enumerate(rows) if _may_be_header(cells, columns))
    first = next(headers, None)
    if first is None or _is_canonical_header(rows[first], columns):
        return first
    list_missing = Columns((*columns.required, *columns.optional)).list_missing
    fuller_headers = (
        index
        for index in headers
        if len(list_missing(rows[index])) < len(list_missing(rows[first]))
    )
    best = next(
        (index for index in fuller_headers if _is_canonical_header(rows[index], columns)), first
    )
    rows_between = rows[
        first - first % candidates_per_line + candidates_per_line : best
        - best % candidates_per_line
    ]
    is_wider = len(_list_names(rows[best])) > len(_list_names(rows[first]))
    if best != first and (not is_wider or any(map(_list_names, rows_between))):
        alternatives = " or ".join(
            f"'{', '.join(_list_names(rows[index]))}'" for index in (first, best)
        )
        raise ImpliedError(
            f"{location}: the header could be {alternatives}. Delete one, or give the columns "
            f"their own names ({', '.join(columns.required)})."
        )
    return best


def _list_names(cells: Sequence[str]) -> list[str]:
    return [normalize_column_name(cell) for cell in cells if cell.strip()]


def _is_canonical_header(cells: Sequence[str], columns: Columns) -> bool:
    """Return whether `cells` has several names, and the required ones without aliases."""
    names = set(_list_names(cells))
    return len(names) > 1 and names >= set(columns.required)


def _may_be_header(cells: Sequence[str], columns: Columns) -> bool:
    """Accept an alias only beside other names: a single cell "Article" is a title."""
    names = _list_names(cells)
    return not columns.list_missing(names) and (len(names) > 1 or names == list(columns.required))


def find_likeliest_header(rows: Iterable[Sequence[str]], columns: Columns) -> Sequence[str]:
    """Return the row that lacks the fewest required columns, for the error message."""

    def compute_distance(row: Sequence[str]) -> tuple[int, bool]:
        return len(columns.list_missing(row)), len(_list_names(row)) < 2

    return min((row for row in rows if columns.list_missing(row)), key=compute_distance, default=[])


def _unescape_cell(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell.strip())
