"""An error reaches the terminal once, with no traceback."""

import os
import resource
import subprocess
import sys

import pytest

from implied import cli
from implied.errors import ImpliedError
from implied.messages import format_error
from implied.workflow.config_files import check_config_files
from tests.support.data_files import write_file
from tests.support.workflow import IMPLIED, ROOT

JOB = """
import sys
from pathlib import Path
from types import SimpleNamespace
import polars as pl
from snakemake.iocontainers import Namedlist
from implied.files.atomic import stage_atomic_write
from implied.workflow.jobs import run_job

def main(job):
    table = pl.DataFrame({"a": range(99999)})
    with stage_atomic_write(Path(sys.argv[1], "out")) as path:
        %s

run_job(main, {"snakemake": SimpleNamespace(log=[Path(sys.argv[1], "log")], output=Namedlist())})
"""


@pytest.mark.parametrize(
    "writing", ["table.write_parquet(path)", "table.write_csv(path)", "print(table.rows())"]
)
def test_file_size_limit_prints_one_line(tmp_path, writing):
    process = subprocess.run(
        [sys.executable, "-B", "-c", JOB % writing, tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    (line,) = process.stderr.strip().splitlines()
    assert (process.returncode, line.startswith("Error: A file is over the size")) == (1, True)
    assert {path.name for path in tmp_path.iterdir()} == {"log", ".implied"}


def test_full_disk_errors_share_one_message():
    for error in (OSError(28, "No space"), RuntimeError("parquet: No space (os error 28)")):
        assert format_error(error).startswith("The disk is full. Make room")
    assert format_error(KeyError("a bug")) is None


def test_interrupt_prints_one_line(monkeypatch, capsys):
    def interrupt(options):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "_run_agree", interrupt)
    monkeypatch.setattr(sys, "argv", ["implied", "agree", "a", "b"])
    with pytest.raises(SystemExit, match="130"):
        cli.main()
    assert capsys.readouterr().err == "Interrupted.\n"


def test_closed_pipe_prints_one_line():
    read_end, write_end = os.pipe()
    os.close(read_end)
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    process = subprocess.run(
        [*IMPLIED, "--help"], stdout=write_end, stderr=subprocess.PIPE, text=True, env=environment
    )
    os.close(write_end)
    assert process.stderr == "Error: The output pipe was closed.\n"


def test_unwritable_working_directory_prints_one_line(tmp_path):
    (tmp_path / ".snakemake").touch()  # unlike a permission, this also stops root
    process = subprocess.run([*IMPLIED, "run"], cwd=tmp_path, capture_output=True, text=True)
    (line,) = process.stderr.splitlines()
    assert line.startswith("Error: ") and ".snakemake" in line


def test_jobs_module_imports_without_resource():
    code = (
        "import sys, snakemake.iocontainers; sys.modules['resource'] = None; "
        "import implied.workflow.jobs"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_missing_file_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["implied", "check", "--files", str(tmp_path / "a"), "b"])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert f"Error: {tmp_path}/a: No such file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"seed: 1  # caf\xe9", "mine.yaml is not UTF-8"),
        ('seed: 1\ncorpus: "C:\\corpus"', "mine.yaml, line 2: not YAML"),
        ("shards=8", "mine.yaml must have a key on each line"),
    ],
)
def test_invalid_config_file_is_named(tmp_path, content, message):
    valid = [
        write_file(tmp_path / "a", "\ufeffseed: 1\r\n"),
        write_file(tmp_path / "b", '{\n\t"seed": 1}'),
    ]
    files = map(str, [*valid, write_file(tmp_path / "mine.yaml", content)])
    with pytest.raises(ImpliedError, match=message):
        check_config_files(["cv", "--config", "a=1", "--configfile", *files, "-n"])
