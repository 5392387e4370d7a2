"""SHA-256 digests of values, files and directories. Stored keys depend on their exact values."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from implied.files.listing import list_files


def compute_digest(parts: Iterable[object]) -> str:
    """Return the first 16 hexadecimal digits of the SHA-256 of the `ascii()` of each part."""
    state = hashlib.sha256()
    for part in parts:
        state.update(ascii(part).encode())
    return state.hexdigest()[:16]


def compute_file_digest(file: Path) -> str:
    """Return the hexadecimal SHA-256 of the bytes of `file`."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def compute_content_fingerprint(path: Path) -> str:
    """Return a digest of the relative names and the bytes of the files under `path`."""
    return compute_digest((name, compute_file_digest(file)) for name, file in list_files(path))
