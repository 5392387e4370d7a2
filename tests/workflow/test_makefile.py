"""The Makefile's choice of interpreter."""

import shutil
import subprocess

from tests.support.workflow import ROOT


def test_unsupported_python_stops_before_touching_the_environment(tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "envs")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = ["make", "--file", ROOT / "Makefile", ".venv/installed", "PYTHON=false"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "needs Python 3.15 or later" in process.stderr
    assert (process.returncode, (tmp_path / ".venv").exists()) == (2, False)
