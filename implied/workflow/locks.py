"""Record which processes may hold Snakemake's lock, and release it when all have exited."""

import atexit
import json
import os
import shutil
import socket
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

from implied.files.atomic import is_process_running, stage_atomic_write

RUN_ID = "IMPLIED_RUN_ID"  # an environment variable, which identifies the run's local jobs

_OWNERS, _LOCKS = ".snakemake/owners", ".snakemake/locks"


def register_run() -> None:
    """Register this process before it takes the lock, and release a stale lock."""
    os.environ[RUN_ID] = uuid.uuid4().hex
    atexit.register(write_owner(has_remote_jobs=False).unlink, missing_ok=True)
    release_stale_lock(Path(), os.environ[RUN_ID])


def write_owner(has_remote_jobs: bool) -> Path:
    """Write this run's host and process id, and return the record's path."""
    record = Path(_OWNERS, f"{os.environ[RUN_ID]}.json").absolute()
    owner = {"host": socket.gethostname(), "pid": os.getpid(), "has_remote_jobs": has_remote_jobs}
    with stage_atomic_write(record) as path:
        path.write_text(json.dumps(owner))
    return record


def release_stale_lock(directory: Path, own_run_id: str = "") -> None:
    """Unlock `directory` if it has registered runs, and each is known to have ended."""
    records = [path for path in directory.glob(f"{_OWNERS}/*.json") if path.stem != own_run_id]
    states = {record: _is_running(record) for record in records}
    if states and all(state is False for state in states.values()):
        shutil.rmtree(directory / _LOCKS, ignore_errors=True)
    if not any(directory.glob(f"{_LOCKS}/*")):
        for record, state in states.items():
            if not state:
                record.unlink(missing_ok=True)


def _is_running(record: Path) -> bool | None:
    """Return None if the run or its jobs were on another host, where they cannot be observed."""
    try:
        owner = json.loads(record.read_text())
    except FileNotFoundError:  # the run has just exited
        return None
    if owner["host"] != socket.gethostname():
        return None
    if is_process_running(owner["pid"]):
        return True
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(RUN_ID) == record.stem:
                return True
    return None if owner["has_remote_jobs"] else False
