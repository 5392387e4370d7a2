"""The workflow on a real Slurm, and in its conda environment."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.workflow import Workspace

pytestmark = pytest.mark.long


def is_ci_slurm_running():
    """Only the one-node cluster that CI starts: a test must not queue on a shared one."""
    if not shutil.which("scontrol") or not Path("/etc/slurm/slurm.conf").exists():
        return False
    process = subprocess.run(["scontrol", "show", "config"], capture_output=True, text=True)
    return bool(re.search(r"^ClusterName\s*= ci$", process.stdout, re.MULTILINE))


@pytest.mark.skipif(
    not is_ci_slurm_running(), reason="no test Slurm is running; .ci/run starts one"
)
def test_slurm_gives_the_results_of_a_local_run(neural_run, tiny_model, tmp_path):
    run = Workspace(tmp_path / "run")
    run.configure(encoder=str(tiny_model), shards=None)
    slurm = ["--workflow-profile", "slurm", "--slurm-status-command", "squeue"]
    slurm += ["--slurm-init-seconds-before-status-checks", "1"]
    slurm += ["--seconds-between-status-checks", "1", "--retries", "0"]
    run.run("all", *slurm)
    run.assert_same_results(neural_run)
    submitted = len(re.findall(r"submitted with SLURM jobid", run.output))
    jobs = len(list(run.directory.glob("logs/**/*.log")))
    assert 0 < submitted < jobs - 5  # small jobs are grouped
    assert "localrule download" in run.output
    assert "Nothing to be done" in run.run("all", *slurm).output


@pytest.mark.skipif(not shutil.which("conda"), reason="conda is not installed")
def test_jobs_use_the_conda_environments_libraries(neural_run, tiny_model, tmp_path):
    run = Workspace(tmp_path / "run")
    run.configure(encoder=str(tiny_model))
    run.run("all", "--sdm", "conda", "--conda-prefix", tmp_path / "conda")
    run.assert_same_results(neural_run)
    logs = "".join(path.read_text() for path in run.directory.glob("logs/**/*.log"))
    library_roots = set(re.findall(r"libraries from \[(.+)\]", logs))
    assert len(library_roots) == 1
    assert re.fullmatch(f"'{re.escape(str(tmp_path))}/conda/[^']+'", library_roots.pop())
    shutil.rmtree(tmp_path / "conda")
