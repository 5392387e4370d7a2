"""Write a file or directory atomically."""

import os
import re
import shutil
import socket
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy import psutil

PARTIAL = ".partial-"  # the name prefix of a directory that is still being written

_OWNER = re.compile(rf"{re.escape(PARTIAL)}(?P<pid>\d+)@(?P<host>.+)-\w+")
_MAX_REMOTE_AGE_SECONDS = 7 * 24 * 3600


def get_partial_prefix() -> str:
    """Return the prefix for a temporary directory, which identifies this process as its owner."""
    return f"{PARTIAL}{os.getpid()}@{socket.gethostname()}-"


def remove_abandoned_partials(paths: Iterable[Path]) -> None:
    """Delete the temporary directories among `paths` whose owner has exited.

    A process on another host cannot be observed, so its directory is kept for a week.
    """
    for path in list(paths):
        if owner := _OWNER.fullmatch(path.name):
            with suppress(FileNotFoundError, psutil.AccessDenied):
                if owner["host"] == socket.gethostname():
                    is_abandoned = not is_process_running(int(owner["pid"]))
                else:
                    is_abandoned = time.time() - path.stat().st_mtime > _MAX_REMOTE_AGE_SECONDS
                if is_abandoned:
                    shutil.rmtree(path)


def is_process_running(pid: int) -> bool:
    """Return whether `pid` exists on this host and is not a zombie."""
    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


@contextmanager
def stage_atomic_write(target: Path) -> Iterator[Path]:
    """Yield a temporary path, which is renamed to `target` on success and deleted on failure."""
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary_directory = Path(tempfile.mkdtemp(prefix=get_partial_prefix(), dir=target.parent))
    try:
        yield temporary_directory / target.name
        (temporary_directory / target.name).replace(target)
    finally:
        shutil.rmtree(temporary_directory)
