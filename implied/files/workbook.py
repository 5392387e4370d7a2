"""Read an Excel workbook (.xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import cache, partial
from itertools import chain, islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from implied.errors import ImpliedError
from implied.files.columns import Columns, Record
from implied.files.header import MAX_TITLE_ROWS, Header, find_header_index, find_likeliest_header
from implied.files.limits import MAX_WHOLE, read_whole
from implied.files.members import Member
from implied.files.text import replace_surrogates

_SIZE_HINT = "Save it as CSV."
_UNCOMPUTED_FORMULA_ERROR = (
    "its formulas have no saved values. Open the workbook in a spreadsheet, and save it"
)


def read_workbook_records(member: Member, columns: Columns) -> Iterator[Record]:
    """Yield the records of the only visible sheet that has the required `columns`."""
    content = read_whole(member.stream, member.location, _SIZE_HINT)
    get_uncomputed_rows = cache(partial(_find_uncomputed_rows, content))
    try:
        yield from _iterate_records(
            _read_sheets(content, member.location), columns, member.location, get_uncomputed_rows
        )
    except ImpliedError:
        raise
    except Exception as error:  # openpyxl raises many exception types
        raise ImpliedError(
            f"{member.location} cannot be read as a workbook ({error}). Save it again as .xlsx, "
            "without a password."
        ) from error


def _read_sheets(content: bytes, location: str) -> dict[str, Iterator[list[str]]]:
    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_WHOLE:
        raise ImpliedError(f"{location} unpacks to over {MAX_WHOLE:,} bytes. {_SIZE_HINT}")
    sheets = _load_cells(content, data_only=True)
    return {title: ([*map(_format_cell, row)] for row in rows) for title, rows in sheets.items()}


def _find_uncomputed_rows(content: bytes, title: str) -> set[int]:
    """Return the numbers of the rows with a formula that has no cached value."""
    views = (
        chain.from_iterable(_load_cells(content, data_only)[title]) for data_only in (True, False)
    )
    return {
        cell.row
        for saved, cell in zip(*views, strict=True)
        if (cell.data_type, saved.data_type, saved.value) == ("f", "n", None)
    }


def _load_cells(content: bytes, data_only: bool) -> dict[str, Any]:
    """Return each visible sheet's rows. If `data_only`, cached values replace formulas."""
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not used
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state too few rows
    return {sheet.title: sheet.iter_rows() for sheet in sheets}


def _iterate_records(
    sheets: dict[str, Iterator[list[str]]],
    columns: Columns,
    location: str,
    get_uncomputed_rows: Callable[[str], set[int]],
) -> Iterator[Record]:
    searched_rows, matches = [], []
    for title, rows in sheets.items():
        leading_rows = list(islice(rows, MAX_TITLE_ROWS))
        searched_rows += leading_rows
        if (index := find_header_index(leading_rows, columns, location)) is not None:
            matches.append(
                (title, index + 1, leading_rows[index], chain(leading_rows[index + 1 :], rows))
            )
    if not matches:
        raise columns.make_missing_error(location, find_likeliest_header(searched_rows, columns))
    if len(matches) > 1:
        raise ImpliedError(
            f"{location}: the sheets '{matches[0][0]}' and '{matches[1][0]}' both have the "
            "columns. Hide or delete all but one."
        )
    ((title, header_row_number, header_cells, data_rows),) = matches
    header = Header(header_cells, columns, f"{location}, row {header_row_number}")
    for row_number, cells in enumerate(data_rows, start=header_row_number + 1):
        cells += [""] * (header.width - len(cells))  # empty cells at a row's end are not saved
        if record := header.build_record(cells, f"{location}, row {row_number}"):
            yield record
        elif row_number in get_uncomputed_rows(title):
            yield Record(f"{location}, row {row_number}", {}, _UNCOMPUTED_FORMULA_ERROR)


def _format_cell(cell: Any) -> str:
    """Return the cell's value as a spreadsheet would export it to CSV."""
    value = cell.value
    if isinstance(value, str):
        return replace_surrogates(unescape(value).replace("\r\n", "\n"))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and float(value).is_integer():
        is_zero_padded = set(cell.number_format) == {"0"}  # the format "000" shows 7 as 007
        return str(int(value)).zfill(len(cell.number_format) * is_zero_padded)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)
