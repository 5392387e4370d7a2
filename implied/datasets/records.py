"""Read a data set's JSON records, whatever the file's extension."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from implied.datasets.responses import Response, validate_response
from implied.errors import ImpliedError
from implied.files.columns import Columns
from implied.files.json_records import read_json_records
from implied.files.members import iterate_members, report_read_errors

type JsonObject = dict[str, Any]


def read_json_objects(path: Path, encoding: str) -> Iterator[tuple[str, JsonObject]]:
    """Yield each record after its location, for messages. A malformed record is an error."""
    for member in iterate_members(path):
        with report_read_errors(member):
            records = read_json_records(member, Columns((), (), True), encoding)
            for location, values, error_message in records:
                if error_message:
                    raise ImpliedError(f"{location}: {error_message}")
                yield location, values


def parse_records[T](
    path: Path, encoding: str, parse: Callable[[JsonObject], Iterable[T]], expected: str
) -> Iterator[T]:
    """Yield the items of `parse(record)` for each record. `expected` names a valid record."""
    for location, record in read_json_objects(path, encoding):
        try:
            yield from parse(record)
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
            raise ImpliedError(f"{location} is not {expected} ({error!r}).") from error


def read_first_byte(path: Path) -> bytes:
    """Skip any byte-order mark, white space and UTF-16 NUL. XML in an archive is an error."""
    for member in iterate_members(path):
        with report_read_errors(member):
            start = member.stream.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
        if start != b"<" or member.name == path.name:
            return start
        break
    raise ImpliedError(f"{path}: this data set cannot be an archive. Unpack it first.")


def make_response_reader(
    parse: Callable[[JsonObject, str], Iterable[Response]], title: str
) -> Callable[[Path, str], Iterator[Response]]:
    """Return a reader that validates the responses of `parse(record, stem)` for each record.

    `stem` is the file's name up to its first dot.
    """

    def read_responses(path: Path, encoding: str) -> Iterator[Response]:
        stem = path.name.partition(".")[0]
        return parse_records(
            path,
            encoding,
            lambda record: map(validate_response, parse(record, stem)),
            f"a {title} record",
        )

    return read_responses
