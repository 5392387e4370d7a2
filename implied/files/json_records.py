"""Read JSON Lines, or a JSON array of records."""

import json
from collections.abc import Iterator
from typing import IO, Any

from implied.errors import ImpliedError
from implied.files.columns import Columns, Record, format_column_names
from implied.files.limits import MAX_LINE, MAX_WHOLE
from implied.files.members import Member
from implied.files.text import check_nul_bytes, open_text, read_lines

_DECODER = json.JSONDecoder(
    strict=False,  # allow control characters in strings
    parse_constant=lambda name: None if name == "NaN" else float(name),  # pandas's empty cell
)
_JSON_ERRORS = (ValueError, RecursionError)


def read_json_records(member: Member, columns: Columns, encoding: str) -> Iterator[Record]:
    """Yield the records of `member`. In JSON Lines, an invalid line is a malformed record."""
    with open_text(member.stream, member.location, encoding) as text:
        first_line = text.readline(MAX_LINE + 1)
        blank_line_count = 0
        while first_line.isspace():
            first_line, blank_line_count = text.readline(MAX_LINE + 1), blank_line_count + 1
        check_nul_bytes(first_line, member.location, encoding)
        if _is_single_value(first_line, member.kind):
            yield from _read_single_value(
                "\n" * blank_line_count + first_line, text, columns, member.location
            )
            return
        lines = read_lines(
            text, member.location, encoding, initial_lines=["\n"] * blank_line_count + [first_line]
        )
        for number, line in enumerate(lines, start=1):
            if line.strip():
                location = f"{member.location}, line {number}"
                try:
                    value = _DECODER.decode(line.lstrip("\ufeff"))  # BOMs of concatenated files
                except _JSON_ERRORS as error:
                    yield Record(location, {}, f"not JSON: {_format_json_error(error)}.")
                else:
                    yield _build_record(value, columns, location)


def _is_single_value(first_line: str, suffix: str) -> bool:
    """Detect the format from the content: .json and .jsonl are often interchanged."""
    line = first_line.strip()
    if suffix == ".json" and line.startswith("{") and not line.endswith("}"):
        return True
    return line == "{" or line.startswith("[")


def _read_single_value(
    first_line: str, stream: IO[str], columns: Columns, location: str
) -> Iterator[Record]:
    parts, size = [first_line], len(first_line)
    while size <= MAX_WHOLE and (part := stream.read(1 << 16)):
        parts.append(part)
        size += len(part)
    if size > MAX_WHOLE:
        raise ImpliedError(f"{location} has over {MAX_WHOLE:,} characters. Save it as JSON Lines.")
    try:
        value = _DECODER.decode("".join(parts))
    except _JSON_ERRORS as error:
        line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ImpliedError(f"{location}{line}: not JSON: {_format_json_error(error)}.") from error
    for number, item in enumerate(value if isinstance(value, list) else [value], start=1):
        yield _build_record(item, columns, f"{location}, record {number}")


def _build_record(value: Any, columns: Columns, location: str) -> Record:
    if not isinstance(value, dict):
        return Record(location, {}, 'a record must be an object, such as {"text": "It fell."}.')
    keys = list(value)
    try:
        values = {
            name: value[keys[index]]
            for index, name in columns.resolve_names(keys, location).items()
        }
    except ImpliedError as error:  # keys differ between records, so only this one fails
        return Record(location, {}, str(error).removeprefix(f"{location}: "))
    for name in columns.required:
        if name not in values:
            return Record(
                location,
                values,
                f"`{name}` is missing; the record has {format_column_names(keys)}.",
            )
    return Record(location, values)


def _format_json_error(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at character {error.colno}"
    return "it is nested too deeply, or a number is too long"
