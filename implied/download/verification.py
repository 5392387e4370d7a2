"""Verify cached files by content once, and by file metadata afterwards."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from implied.files.hashing import compute_digest, compute_file_digest
from implied.files.listing import list_files

_get_stat_fields = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")


class ChecksumError(Exception):
    """Downloaded bytes do not match their published checksum."""


def compute_sha256(path: Path) -> str:
    """Return the SHA-256 of a file, or of the relative names and digests of a directory's files."""
    if path.is_file():
        return compute_file_digest(path)
    lines = sorted(f"{compute_file_digest(file)}  {name}\n" for name, file in list_files(path))
    return hashlib.sha256("".join(lines).encode(errors="surrogateescape")).hexdigest()


def compute_stat_fingerprint(path: Path) -> str | None:
    """Return a digest of the names, sizes and timestamps under `path`; None if any is missing."""
    with suppress(FileNotFoundError):
        if path.exists():
            return compute_digest(
                (name, _get_stat_fields(file.stat())) for name, file in list_files(path)
            )
    return None


def is_verified(path: Path, has_valid_content: Callable[[Path], bool]) -> bool:
    """Return `has_valid_content(path)`, skipping the call if `path` is unchanged since it passed.

    A read-only cache cannot record a pass, so its content is read on each call.
    """
    if not (fingerprint := compute_stat_fingerprint(path)):
        return False
    record_path = path.with_name(f".{path.name}.verified")
    with suppress(OSError):
        if record_path.read_bytes() == fingerprint.encode():
            return True
    try:
        if not has_valid_content(path):
            return False
    except FileNotFoundError:  # another process is replacing the files
        return False
    with suppress(OSError):
        record_path.write_text(fingerprint)
    return True
