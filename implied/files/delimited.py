"""Read CSV and TSV files, with or without standard quoting."""

from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec, module_from_spec
from itertools import chain, islice
from typing import Any

from implied.errors import ImpliedError
from implied.files.columns import Columns, Record
from implied.files.header import MAX_TITLE_ROWS, Header, find_header_index, find_likeliest_header
from implied.files.limits import MAX_LINE
from implied.files.members import Member
from implied.files.text import open_text, read_lines

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # with one column, commas and tabs are part of the text
_MAX_HEADER_CHARACTERS = 100_000
_QUOTING_HINT = (
    "A value with quotation marks, separators or line breaks must be in quotation marks itself, "
    "with its own doubled, as a spreadsheet saves it."
)


def _load_private_csv_module() -> Any:
    """Load a second instance of `_csv`, whose field size limit is separate from that of `csv`."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_LINE)
    return module


_csv = _load_private_csv_module()


def read_delimited_records(member: Member, columns: Columns, encoding: str) -> Iterator[Record]:
    """Yield the records of `member`. The separator is detected from the header."""
    with open_text(member.stream, member.location, encoding) as text:
        lines = read_lines(text, member.location, encoding)
        leading_lines = _read_leading_lines(lines)
        line_number, separator, header_cells = _find_header(leading_lines, columns, member.location)
        header = Header(header_cells, columns, f"{member.location}, line {line_number}")
        separator = separator if header.width > 1 else _NO_SEPARATOR
        is_padded = f"{separator} " in leading_lines[line_number - 1]
        rows = _RowReader(
            chain(leading_lines[line_number:], lines), separator, is_padded, header.width
        )
        while rows.has_next():
            location = f"{member.location}, line {line_number + 1}"
            cells, line_count, error_message = rows.read_row(location)
            line_number += line_count
            if not error_message and any(map(str.strip, cells[header.width :])):
                error_message = header.format_column_count_error(cells)
            record = header.build_record(cells, location, error_message)
            if record and record.error_message:
                yield record._replace(error_message=f"{record.error_message}. {_QUOTING_HINT}")
            elif record:
                yield record


class _RowReader:
    """Splits lines into rows, and rereads the lines that an unbalanced quotation mark consumed."""

    def __init__(self, lines: Iterator[str], separator: str, is_padded: bool, width: int) -> None:
        self._lines, self._separator, self._width = lines, separator, width
        self._pending_lines: deque[str] = deque()
        self._row_lines: list[str] = []
        self._reader = _csv.reader(
            iter(self._read_line, None),
            delimiter=separator,
            skipinitialspace=is_padded,
            strict=True,
        )

    def has_next(self) -> bool:
        """Return whether an unread line remains."""
        if not self._pending_lines:
            self._pending_lines.extend(islice(self._lines, 1))
        return bool(self._pending_lines)

    def read_row(self, location: str) -> tuple[list[str], int, str | None]:
        """Return the next row's cells, its line count, and its error message if malformed."""
        row_lines = self._row_lines
        row_lines.clear()
        try:
            parsed_cells = next(self._reader)
        except _csv.Error:
            parsed_cells = None
        if parsed_cells is not None and len(row_lines) == 1 and len(parsed_cells) == self._width:
            return parsed_cells, 1, None
        literal_cells = row_lines[0].removesuffix("\n").split(self._separator)
        # Prose has no tabs, so a line with `width - 1` of them is a row without quoting.
        is_literal_row = (
            self._separator in ("\t", _NO_SEPARATOR) and len(literal_cells) == self._width
        )
        may_span_rows = len(row_lines) > 1 and len(literal_cells) >= self._width
        if parsed_cells is not None and (
            len(parsed_cells) == self._width or not (is_literal_row or may_span_rows)
        ):
            if is_literal_row and self._width > 1 and row_lines[-1].count("\t") == self._width - 1:
                raise ImpliedError(
                    f"{location}: a quotation runs over several rows. {_QUOTING_HINT}"
                )
            return parsed_cells, len(row_lines), None
        self._pending_lines.extendleft(reversed(row_lines[1:]))
        if len(row_lines) > 1 and (
            len(literal_cells) < self._width or not self._is_row_start(row_lines[1:])
        ):
            raise ImpliedError(f"{location}: a quotation has no clear end. {_QUOTING_HINT}")
        return literal_cells, 1, None if is_literal_row else "a quotation mark is out of place"

    def _is_row_start(self, lines: list[str]) -> bool:
        line = next(filter(str.strip, lines), None)
        if line is None:
            return True
        return self._width in (
            line.count(self._separator) + 1,
            len(_split_line(line, self._separator)),
        )

    def _read_line(self) -> str | None:
        line = self._pending_lines.popleft() if self._pending_lines else next(self._lines, None)
        if line is None:  # not StopIteration, which would prevent rereading lines
            raise _csv.Error("the file ends inside a quotation")
        self._row_lines.append(line)
        return line


def _split_line(line: str, separator: str) -> list[str]:
    return next(_csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _read_leading_lines(lines: Iterator[str]) -> list[str]:
    """Return the lines to search for the header, up to the first that is too long for one."""
    leading_lines = []
    for line in islice(lines, MAX_TITLE_ROWS):
        leading_lines.append(line)
        if len(line) > _MAX_HEADER_CHARACTERS:
            break
    return leading_lines


def _find_header(
    leading_lines: list[str], columns: Columns, location: str
) -> tuple[int, str, list[str]]:
    """Return the header's last line number, its separator and its cells."""
    lines = [line[:_MAX_HEADER_CHARACTERS] for line in leading_lines]
    candidates = []
    for start, line in enumerate(lines):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            cells, line_count = _parse_first_row(lines[start:], separator)
            candidates.append((start + line_count, separator, cells))
    rows = [cells for _, _, cells in candidates]
    if (index := find_header_index(rows, columns, location, len(_SEPARATORS))) is None:
        raise columns.make_missing_error(location, find_likeliest_header(rows, columns))
    return candidates[index]


def _parse_first_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Return the cells and the line count, since a header cell may contain line breaks."""
    reader = _csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except _csv.Error:
        return _split_line(lines[0], separator), 1
