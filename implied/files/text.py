"""Decode a user's text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import IO

from implied.errors import ImpliedError
from implied.files.limits import MAX_CHARACTERS, MAX_LINE

UTF_8 = "utf-8"

_SURROGATE = re.compile("[\ud800-\udfff]")


@cache
def get_codec(encoding: str) -> str:
    """Validate `encoding` and return its codec. For UTF-8, that skips a byte-order mark."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise ImpliedError(
            f"`encoding` is '{encoding}', which Python does not know. Give a name such as utf-8, "
            "cp1252 or utf-16."
        ) from error
    return "utf-8-sig" if codecs.lookup(encoding).name == UTF_8 else encoding


@contextmanager
def open_text(stream: IO[bytes], location: object, encoding: str) -> Iterator[IO[str]]:
    """Yield `stream` as text, and convert decoding errors in the block to `ImpliedError`."""
    try:
        yield io.TextIOWrapper(stream, encoding=get_codec(encoding))
    except UnicodeError as error:
        invalid_bytes = (
            isinstance(error, UnicodeDecodeError) and error.object[error.start : error.end]
        )
        detail = f"byte {invalid_bytes[0]:#x}" if invalid_bytes else str(error)
        raise _make_encoding_error(location, encoding, detail) from error


def read_lines(
    text: IO[str], location: object, encoding: str, initial_lines: Iterable[str] = ()
) -> Iterator[str]:
    """Yield `initial_lines`, then the lines of `text`. A line over `MAX_LINE` raises an error."""
    lines = chain(initial_lines, iter(partial(text.readline, MAX_LINE + 1), ""))
    for line_number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE:
            raise ImpliedError(
                f"{location}, line {line_number} has over {MAX_LINE:,} characters. Give each "
                f"record its own line, and each text at most {MAX_CHARACTERS:,} characters."
            )
        if line_number == 1:
            check_nul_bytes(line, location, encoding)
        yield line


def read_stream_text(
    stream: IO[bytes], location: object, encoding: str, limit: int = MAX_CHARACTERS
) -> str:
    """Decode all of `stream`. More than `limit` characters raise `ImpliedError`."""
    with open_text(stream, location, encoding) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise make_length_error(location, limit)
    check_nul_bytes(text, location, encoding)
    return text


def read_text(path: Path, encoding: str = UTF_8, limit: int = MAX_CHARACTERS) -> str:
    """Decode the file at `path`. More than `limit` characters raise `ImpliedError`."""
    with path.open("rb") as stream:
        return read_stream_text(stream, path, encoding, limit)


def make_length_error(location: object, limit: int = MAX_CHARACTERS) -> ImpliedError:
    """Return the error for a text at `location` with more than `limit` characters."""
    return ImpliedError(f"{location} has over {limit:,} characters. Split it.")


def replace_surrogates(text: str) -> str:
    """Replace lone surrogates, which JSON and Python allow but UTF-8 does not, with U+FFFD."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def check_nul_bytes(text: str, location: object, encoding: str) -> None:
    """Raise `ImpliedError` if over a quarter of `text` is NUL, as in wrongly decoded UTF-16."""
    if 4 * text.count("\0") > len(text):
        raise _make_encoding_error(location, encoding, "it is full of NUL bytes")


def _make_encoding_error(location: object, encoding: str, detail: str) -> ImpliedError:
    return ImpliedError(
        f"{location} is not {encoding} text ({detail}). Set `encoding` to the one that it has, "
        "such as cp1252, utf-16 or utf-8."
    )
