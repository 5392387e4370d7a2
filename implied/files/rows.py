"""Read a user's table, whatever its format."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from numbers import Number
from os import PathLike
from pathlib import Path

from implied.errors import ImpliedError
from implied.files.columns import PASSAGES, Columns, Record
from implied.files.delimited import read_delimited_records
from implied.files.json_records import read_json_records
from implied.files.members import Member, iterate_members, report_read_errors
from implied.files.text import UTF_8, replace_surrogates

# Lazy, so that a run starts without importing Polars and openpyxl.
lazy from implied.files.parquet_records import read_parquet_records
lazy from implied.files.workbook import read_workbook_records

JSON_KINDS = (".json", ".jsonl", ".ndjson")
BINARY_KINDS = (".parquet", ".xlsx", ".xlsm")
TABLE_KINDS = (".csv", ".tsv", *JSON_KINDS, *BINARY_KINDS)

_UNSUPPORTED_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_BINARY_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive. Rename it to .xlsx or .zip",
    b"\xd0\xcf\x11\xe0": "an .xls or password-protected workbook. Save it as .xlsx or CSV",
    b"PAR1\x15": "a Parquet file. Rename it to .parquet",
    b"\x1f\x8b": "compressed with gzip. Append .gz to its name",
}
_INTEGER = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")

Row = dict[str, str]


def read_member_records(member: Member, columns: Columns, encoding: str) -> Iterator[Record]:
    """Yield the non-empty rows. A malformed row has an `error_message`; a malformed file raises."""
    kind = member.kind
    if kind == ".parquet":
        return read_parquet_records(member, columns)
    if kind in BINARY_KINDS:
        return read_workbook_records(member, columns)
    if kind in _UNSUPPORTED_SPREADSHEETS:
        raise ImpliedError(
            f"{member.location}: {kind} files cannot be read. Save it as .xlsx or CSV."
        )
    first_bytes = member.stream.peek(8) if hasattr(member.stream, "peek") else b""
    for signature, description in _BINARY_SIGNATURES.items():
        if first_bytes.startswith(signature):
            raise ImpliedError(f"{member.location} is not a text file: it is {description}.")
    return (read_json_records if kind in JSON_KINDS else read_delimited_records)(
        member, columns, encoding
    )


def read_records(path: Path, columns: Columns, encoding: str = UTF_8) -> Iterator[Record]:
    """Yield the records of the table at `path`, which may be compressed."""
    for member in iterate_members(path):
        with report_read_errors(member):
            yield from read_member_records(member, columns, encoding)


def read_rows(path: Path, columns: Columns, encoding: str = UTF_8) -> Iterator[tuple[str, Row]]:
    """Yield each row's location and its values as strings. A malformed row raises an error."""
    for location, values, error_message in read_records(path, columns, encoding):
        if error_message := error_message or find_non_text_error(values):
            raise ImpliedError(f"{location}: {error_message}")
        row = {name: "" if value is None else str(value) for name, value in values.items()}
        row |= {name: value.strip() for name, value in row.items() if name not in PASSAGES}
        yield location, {name: replace_surrogates(value) for name, value in row.items()}


def find_non_text_error(values: dict[str, object]) -> str | None:
    """Return an error message if the `str()` of a passage would not be its content."""
    for name in PASSAGES:
        if not isinstance(value := values.get(name), str | Number | date | None):
            hint = " Pass the result of its `read_text()`." if isinstance(value, PathLike) else ""
            return f"`{name}` must be one string. Its type is {type(value).__name__}.{hint}"
    return None


def parse_integer(row: Row, column: str, location: str) -> int:
    """Return `row[column]` as a non-negative integer. A spreadsheet's "7.0" is accepted."""
    if not (match := _INTEGER.fullmatch(row[column])):
        raise ImpliedError(
            f"{location}: `{column}` is '{row[column][:50]}'. It must be a whole number."
        )
    return int(match[1])


def normalize_id(identifier: str) -> str:
    """Return `identifier` in NFC, or as a canonical integer: spreadsheets save "007" as "7.0"."""
    match = _INTEGER.fullmatch(identifier)
    return str(int(match[1])) if match else unicodedata.normalize("NFC", identifier)
