"""A lock is released only if its owner and the owner's jobs are known to have exited."""

import json
import os
import socket
import subprocess
import sys

import pytest

from implied.workflow.locks import RUN_ID, release_stale_lock
from tests.workflow.test_ownership import write_file


def is_released(directory, **owner):
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as exited:
        pass
    owner = {"host": socket.gethostname(), "pid": exited.pid, "has_remote_jobs": False} | owner
    write_file(directory / f".snakemake/owners/{directory.name}.json", json.dumps(owner))
    lock = write_file(directory / ".snakemake/locks/0.output.lock", "results/cv")
    release_stale_lock(directory)
    return not lock.exists()


@pytest.mark.parametrize(
    "owner", [{"pid": os.getpid()}, {"host": "another-host"}, {"has_remote_jobs": True}]
)
def test_lock_of_a_possibly_live_run_is_kept(tmp_path, owner):
    assert not is_released(tmp_path, **owner)


def test_lock_is_released_after_the_last_job_exits(tmp_path):
    command = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | {RUN_ID: tmp_path.name}):
        assert not is_released(tmp_path)
    assert is_released(tmp_path)


def test_lock_with_no_registered_owner_is_kept(tmp_path):
    lock = write_file(tmp_path / ".snakemake/locks/0.output.lock", "results/cv")
    release_stale_lock(tmp_path)
    assert lock.exists()
