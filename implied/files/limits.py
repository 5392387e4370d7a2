"""Size limits that bound the memory used to read a user's file."""

from functools import partial
from typing import IO

from implied.errors import ImpliedError

MAX_CHARACTERS = 10_000_000  # of a document
MAX_LINE = 64_000_000  # characters of a line or cell; a JSON escape takes six per character
MAX_WHOLE = 250_000_000  # bytes or characters of a file that cannot be streamed


def read_whole(stream: IO[bytes], location: str, hint: str, limit: int = MAX_WHOLE) -> bytes:
    """Return all bytes of `stream`. Beyond `limit` bytes, raise `ImpliedError` with `hint`."""
    chunks, size = [], 0
    for chunk in iter(partial(stream.read, 1 << 16), b""):
        if (size := size + len(chunk)) > limit:
            raise ImpliedError(f"{location} has over {limit:,} bytes. {hint}")
        chunks.append(chunk)
    return b"".join(chunks)
