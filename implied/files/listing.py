"""List the files that a path names."""

import errno
import os
from collections.abc import Iterator
from pathlib import Path

from implied.errors import ImpliedError


def list_files(path: Path) -> Iterator[tuple[str, Path]]:
    """Yield each visible file's name relative to `path`, and its path, in a deterministic order."""
    if path.is_file():
        yield path.name, path
        return
    for prefix, names in list_directories(path):
        directory = path / prefix
        for name in names:
            yield prefix + name, directory / name


def list_directories(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each directory's relative path prefix and its file names.

    Symbolic links are followed, except those that form a cycle.
    """
    if not path.is_dir():
        raise ImpliedError(f"{path} does not exist.")
    pending = [("", [path.resolve()])]  # each prefix, with the resolved directories leading to it
    while pending:
        prefix, ancestors = pending.pop()
        with os.scandir(path / prefix) as scan:
            entries = [e for e in scan if is_visible(e.name) and not _is_link_cycle(e, ancestors)]
        directories = {e.name for e in entries if (Path(e) if e.is_symlink() else e).is_dir()}
        yield prefix, sorted(entry.name for entry in entries if entry.name not in directories)
        for name in sorted(directories, reverse=True):
            pending.append((f"{prefix}{name}/", [*ancestors, (ancestors[-1] / name).resolve()]))


def _is_link_cycle(entry: os.DirEntry[str], ancestors: list[Path]) -> bool:
    """Return whether `entry` links to itself, or to a directory that contains an ancestor."""
    if not entry.is_symlink():
        return False
    try:
        target = Path(entry).resolve(strict=True)
    except OSError as error:
        return error.errno == errno.ELOOP
    return any(ancestor.is_relative_to(target) for ancestor in ancestors)


def is_visible(name: str) -> bool:
    """Return False for hidden files, system files and Excel's `~$` lock files."""
    return not name.startswith((".", "~$")) and name not in {"__MACOSX", "Thumbs.db", "desktop.ini"}
