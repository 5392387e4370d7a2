"""A run deletes or replaces only unchanged files that it wrote."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from snakemake.iocontainers import Namedlist

from implied.errors import ImpliedError
from implied.files.atomic import get_partial_prefix, remove_abandoned_partials
from implied.files.hashing import compute_content_fingerprint
from implied.workflow import jobs
from implied.workflow.migration import migrate_results, migrate_working_directory
from implied.workflow.ownership import (
    MARKER,
    check_replaceable,
    find_user_files,
    publish_output,
    read_manifest,
    record_output,
    remove_output,
)

CORPUS, REPORT = Path("results/corpus"), Path("results/report.html")


@pytest.fixture(autouse=True)
def change_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_file(path, text, mtime=None):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    if mtime:
        os.utime(path, (mtime, mtime))
    return path


def publish_corpus(*names):
    with publish_output(CORPUS) as directory:
        for name in names:
            write_file(directory / name, "generated")


def run_job(output):
    job = SimpleNamespace(log=["logs/predict.log"], output=Namedlist(fromdict={"table": output}))
    jobs.run_job(lambda job: write_file(output, "generated"), {"snakemake": job})


@pytest.mark.parametrize("name", ["mine.csv", ".hidden", "relations/007.parquet", ".git/HEAD"])
def test_added_file_survives_replacement(name):
    publish_corpus("summary.tsv", "relations/000.parquet", "relations/001.parquet")
    added = write_file(CORPUS / name, "mine")
    check_replaceable(CORPUS)
    assert not remove_output(CORPUS)
    publish_corpus("summary.tsv", "relations/000.parquet")
    assert added.read_text() == "mine"
    assert list(find_user_files(CORPUS)) == [name]
    assert not (CORPUS / "relations/001.parquet").exists()


def test_unchanged_directory_is_removed():
    publish_corpus("relations/000.parquet")
    (CORPUS / "relations/000.parquet").touch()
    assert remove_output(CORPUS)
    assert not CORPUS.exists()


def test_edit_before_or_during_a_run_is_kept():
    publish_corpus("summary.tsv")
    edited = write_file(CORPUS / "summary.tsv", "generatee")
    with pytest.raises(ImpliedError, match=r"summary\.tsv was edited"):
        check_replaceable(CORPUS)
    remove_output(CORPUS)
    with pytest.raises(ImpliedError, match=r"summary\.tsv was edited"):
        publish_corpus("summary.tsv")
    assert edited.read_text() == "generatee"


def test_file_saved_while_the_job_runs_is_kept():
    with pytest.raises(ImpliedError, match="was edited"), publish_output(REPORT) as path:
        path.write_text("generated")
        write_file(REPORT, "mine")
    assert not remove_output(REPORT)
    assert REPORT.read_text() == "mine"


def test_job_logs_beside_the_users_log():
    log = write_file("logs/predict.log", "mine")
    for _ in range(2):
        run_job("work/a.parquet")
        assert remove_output(Path("work/a.parquet"))
    assert log.read_text() == "mine"
    assert sorted(path.name for path in log.parent.glob("*.log")) == ["predict.1.log", log.name]


def test_job_does_not_overwrite_the_users_work_file(capsys):
    file = write_file("work/a.parquet", "mine")
    with pytest.raises(SystemExit):
        run_job(str(file))
    assert not remove_output(file)
    assert file.read_text() == "mine"
    assert capsys.readouterr().err.startswith("Error: work/a.parquet was edited or added")


def test_only_generated_surplus_shards_are_deleted():
    record_output(generated := write_file("work/predict/pairs/001.parquet", "generated"))
    added = write_file("work/predict/pairs/002.parquet", "mine")
    output = SimpleNamespace(shards=["work/predict/pairs/000.parquet"])
    jobs.prepare_shards(SimpleNamespace(output=output))
    assert (generated.exists(), added.exists()) == (False, True)


def test_only_partials_of_exited_processes_are_deleted():
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as exited:
        pass
    live = f"{get_partial_prefix()}abc"
    kept = {live, ".partial-notes", f".partial-{exited.pid}@another-host-abc"}
    for name in [*kept, live.replace(str(os.getpid()), str(exited.pid), 1)]:
        write_file(f"{name}/file", "")
    remove_abandoned_partials(Path().iterdir())
    assert {path.name for path in Path().iterdir()} == kept


def test_results_of_the_first_release_are_migrated(tmp_path):
    predict = Path("results/predict")
    for directory in (CORPUS, predict, Path("results/figures")):
        write_file(directory / ".snakemake_timestamp", "", mtime=200)
    for path in (CORPUS / "summary.tsv", CORPUS / "mine.csv", predict / "pairs.tsv"):
        write_file(path, "text", mtime=100)
    write_file(CORPUS / "skipped.tsv", "edited", mtime=300)
    write_file(REPORT, "<title>implied: report", mtime=205)
    marker = {"directory": str(tmp_path), "settings": {"pairs": str(tmp_path / "pairs.csv")}}
    write_file(CORPUS / MARKER, json.dumps(marker))
    files = {"pairs.tsv": [0, compute_content_fingerprint(predict / "pairs.tsv")]}
    write_file(predict / MARKER, json.dumps(marker | {"files": files}))
    migrate_results([CORPUS, predict], REPORT)
    assert set(find_user_files(CORPUS)) == {"mine.csv", "skipped.tsv"}
    assert not find_user_files(predict) and not find_user_files(REPORT)
    assert read_manifest(predict)["is_example"] is False
    assert str(tmp_path) not in (predict / MARKER).read_text()


def test_working_directory_of_the_first_release_is_migrated():
    write_file("work/lexicon/.stamp", "")
    table = write_file("work/predict/given.parquet", "generated")
    log = write_file("logs/cv.log", "1.00 s, peak 90 MB; libraries from ['/lib']\n")
    user_log = write_file("logs/predict.log", "mine\n")
    migrate_working_directory()
    assert [remove_output(path) for path in (table, log, user_log)] == [True, True, False]
