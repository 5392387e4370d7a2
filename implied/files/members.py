"""Stream the files under a path, through archives and compression, without unpacking to disk."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from implied.errors import ImpliedError
from implied.files.limits import read_whole
from implied.files.listing import is_visible, list_files

_DECOMPRESSORS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
}
_SUFFIX_ALIASES = {".tgz": ".tar.gz", ".tbz2": ".tar.bz2", ".txz": ".tar.xz"}
ARCHIVE_KINDS = (".zip", ".tar", *_SUFFIX_ALIASES)
DAMAGE_ERRORS = (
    *(EOFError, OSError, tarfile.TarError, zipfile.BadZipFile),
    *(lzma.LZMAError, zlib.error, zstd.ZstdError),
)
_MAX_DEPTH = 4


class Member(NamedTuple):
    """An open file, which may be inside an archive or compressed."""

    name: str  # relative to the input directory or archive, without a compression suffix
    location: str  # for messages
    stream: IO[bytes]  # valid until the next member

    @property
    def kind(self) -> str:
        """The lowercase suffix of `name`, such as ".csv"."""
        return PurePosixPath(self.name).suffix.lower()


def iterate_members(path: Path) -> Iterator[Member]:
    """Yield every file under `path`, decompressed and with archives expanded."""
    for name, file in list_files(path):
        yield from read_file_members(name, file, named=file == path)


def read_file_members(name: str, file: Path, named: bool) -> Iterator[Member]:
    """Yield `file` or its archive entries. Unless `named`, `name` prefixes the entries' names."""
    with file.open("rb") as stream:
        yield from _expand_member(Member(name, str(file), stream), 0, named)


@contextmanager
def report_read_errors(member: Member) -> Iterator[None]:
    """Convert I/O and decompression errors to an `ImpliedError` that names `member`."""
    try:
        yield
    except DAMAGE_ERRORS as error:
        raise ImpliedError(
            f"{member.location} is damaged or incomplete ({error}). Copy or download it again."
        ) from error


def _expand_member(member: Member, depth: int, named: bool = False) -> Iterator[Member]:
    if depth > _MAX_DEPTH:
        raise ImpliedError(f"{member.location}: archives are nested over {_MAX_DEPTH} deep.")
    kind = member.kind
    stem = member.name[: len(member.name) - len(kind)]
    if kind in _SUFFIX_ALIASES:
        yield from _expand_member(member._replace(name=stem + _SUFFIX_ALIASES[kind]), depth, named)
    elif kind in _DECOMPRESSORS:
        with _DECOMPRESSORS[kind](member.stream) as stream:
            yield from _expand_member(Member(stem, member.location, stream), depth, named)
    elif kind in {".zip", ".tar"}:
        entries = (
            _iterate_zip_entries(member, depth) if kind == ".zip" else _iterate_tar_entries(member)
        )
        with report_read_errors(member):
            for entry, stream in entries:
                parts = [part for part in entry.split("/") if part not in ("", ".", "..")]
                if all(map(is_visible, parts)):
                    name = "/".join(parts if named else (stem, *parts))
                    yield from _expand_member(
                        Member(name, f"{member.location}/{entry}", stream), depth + 1
                    )
    else:
        # A file's name need not be UTF-8, but a document's id must.
        yield member._replace(name=member.name.encode(errors="backslashreplace").decode())


def _iterate_zip_entries(member: Member, depth: int) -> Iterator[tuple[str, IO[bytes]]]:
    # A zip's index is at its end, and a stream from another archive is not seekable.
    stream = member.stream
    if depth:
        stream = io.BytesIO(
            read_whole(stream, member.location, "Take it out of the outer archive.")
        )
    try:
        with zipfile.ZipFile(stream) as archive:
            for entry in archive.infolist():
                if not entry.filename.endswith("/"):
                    with archive.open(entry) as content:
                        yield entry.filename, content
    except (RuntimeError, ValueError) as error:  # a password, or a method that Python lacks
        raise ImpliedError(f"{member.location} cannot be opened ({error}). Unpack it.") from error


def _iterate_tar_entries(member: Member) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=member.stream, mode="r:") as archive:
        while entry := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # bounds the memory
            if entry.isfile() and (stream := archive.extractfile(entry)):
                yield entry.name, stream
            elif entry.islnk() or entry.issym():  # an unsupported suffix reports it as skipped
                yield f"{entry.name}.link", io.BytesIO()
        # tarfile treats truncation or a bad header as EOF. A complete archive ends in zero blocks.
        trailing_chunks = iter(partial(member.stream.read, 1 << 20), b"")
        if (
            any(chunk.strip(b"\0") for chunk in trailing_chunks)
            or member.stream.tell() <= archive.offset
        ):
            raise tarfile.ReadError("it does not end as a tar archive does")
