"""What each kind of change reruns. The tests count documents parsed, not jobs."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.support.workflow import ROOT, Workspace

pytestmark = pytest.mark.long

CORPUS_RULES = {"ingest_corpus", "count_shard", "sum_counts", "corpus"}
RULES_AFTER_FEATURES = {"cross_validate", "cv", "rte", "corpus_size", "figures", "report"}


@pytest.fixture(scope="module")
def project_copy(tmp_path_factory, model):
    """A run of a copy of the project, so that tests may edit its code."""
    directory = tmp_path_factory.mktemp("project_copy")
    for name in ("implied", "scripts", "workflow", "config", "profiles", "envs", "resources"):
        shutil.copytree(ROOT / name, directory / "project" / name)
    snakefile = shutil.copy(ROOT / "Snakefile", directory / "project")
    run = Workspace(
        directory / "run", [sys.executable, "-m", "snakemake", "--snakefile", snakefile]
    )
    run.environment["PYTHONPATH"] = str(directory / "project")
    return run


@pytest.fixture
def run(project_copy):
    """Up to date, with the default settings."""
    return project_copy.run()


@pytest.fixture
def restored_run(run, tmp_path):
    """For tests that change only settings: restoring a backup is faster than running again."""
    names = ("work", "results", ".snakemake")
    for name in names:
        shutil.copytree(run.directory / name, tmp_path / "backup" / name)
    yield run
    for name in names:
        shutil.rmtree(run.directory / name, ignore_errors=True)
        shutil.move(tmp_path / "backup" / name, run.directory / name)


def replace_text(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def run_stores(run, *options):
    command = [sys.executable, "-c", "from implied.cli import main; main()", "stores", *options]
    process = subprocess.run(command, cwd=run.directory, capture_output=True, text=True, check=True)
    return process.stdout


def test_touching_files_parses_nothing(run):
    assert "Nothing to be done" in run.run().output
    (run.directory / "work/benchmarks/corpus_size.tsv").unlink()
    assert "Nothing to be done" in run.run("corpus_size", "--dry-run").output
    before = run.take_snapshot()
    for path in [*run.directory.glob("data/**/*"), *run.directory.parent.glob("project/**/*.py")]:
        path.touch()
    assert run.run().parsed == 0
    assert run.take_snapshot() == before


def test_shard_count_changes_no_result(restored_run):
    run = restored_run
    before = run.take_snapshot()
    for shards in (5, 1):
        assert run.run(shards=shards).parsed == 0
        assert run.take_snapshot() == before
    assert {path.stem for path in run.directory.glob("**/0??.parquet")} == {"000"}


def test_forest_setting_reruns_only_evaluation(restored_run):
    run = restored_run
    assert run.run(trees=3).rules == RULES_AFTER_FEATURES
    before = run.read_table("cv/predictions")
    assert run.run("cv", trees=3, seed=1).rules == {"cross_validate", "cv"}
    assert not run.read_table("cv/predictions").equals(before)


def test_deleting_metadata_reruns_without_parsing(restored_run):
    run = restored_run
    shutil.rmtree(run.directory / ".snakemake")
    assert run.run("cv", repeats=1).parsed == 0
    assert run.read_table("cv/predictions")["repeat"].max() == 0


def test_results_that_another_directory_overwrote(restored_run, tmp_path):
    run = restored_run
    shared = tmp_path / "shared"
    other = Workspace(tmp_path / "other")
    run.run("corpus", results=shared)
    other.run("corpus", results=shared, corpus="data/corpus/b.txt")
    assert run.run("corpus", results=shared).parsed == 0
    assert "documents\t4" in (shared / "corpus/summary.tsv").read_text()
    assert "Nothing to be done" in run.run("corpus", results=shared).output


def test_intermediate_tables_removed(tmp_path, model):
    run = Workspace(tmp_path / "run").run("features")
    before = run.read_table("features/features")
    replace_text(run.directory / "data/corpus/b.txt", "sold", "withdrew")
    run.run("corpus")
    run_stores(run, "--remove", f"corpus/{next(run.directory.glob('work/corpus/*')).name}")
    assert run.run("features").parsed == 0
    assert not run.read_table("features/features").equals(before)


def test_a_download_that_left_the_cache_is_fetched_by_its_own_rule(tmp_path, model):
    run = Workspace(tmp_path / "run")
    run.configure(
        cache=str(shutil.copytree(model.parent, tmp_path / "cache" / model.parent.name).parent)
    )
    run.run("corpus")
    shutil.rmtree(tmp_path / "cache")
    replace_text(run.directory / "data/corpus/b.txt", "sold", "hid")
    assert "rule download_resource" in run.run("corpus", "--dry-run").output


def test_editing_label_reruns_only_its_consumers(run):
    replace_text(run.directory / "data/labels.tsv", "No", "Yes")
    assert run.run().rules == {"attach_labels", "labels", *RULES_AFTER_FEATURES}
    assert run.read_table("cv/metrics")["accuracy"][2] == pytest.approx(8 / 11, abs=1e-6)


def test_changing_dataset_skips_corpus_rules(run):
    before = run.take_snapshot()
    (run.directory / "other.xml").write_text(
        '<a><pair id="1"><t>It rained.</t><h>Rain fell.</h></pair></a>'
    )
    assert run.run(dataset="other.xml", labels="").parsed == 2
    assert not run.rules & CORPUS_RULES
    assert run.run().parsed == 0
    assert run.take_snapshot() == before


def test_editing_feature_code_reruns_features(run):
    replace_text(
        run.directory.parent / "project/implied/features/relatedness.py", ").abs()", ").abs() + 9"
    )
    assert run.run().rules == {"compute_features", "features", *RULES_AFTER_FEATURES}
    assert run.read_table("features/features")["sentence_distance"].min() == 9


def test_editing_extractor_code_skips_parsing(run):
    replace_text(
        run.directory.parent / "project/implied/syntax/relations/verbs.py",
        '"obl": "oblique"',
        '"obl": "x"',
    )
    run.run()
    assert {
        "extract_relations",
        "count_shard",
        "align_pairs",
        "compute_features",
        "report",
    } <= run.rules
    assert not {"parse", "ingest_corpus"} & run.rules
    assert "x" in run.read_relations()["role"]
    replace_text(
        run.directory.parent / "project/implied/syntax/relations/verbs.py",
        '"obl": "x"',
        '"obl": "oblique"',
    )


def test_corpus_files_added_edited_deleted_and_replaced(run, tmp_path):
    corpus = run.directory / "data/corpus"
    (corpus / "new.txt").write_text("A farmer sold a cow.")
    assert run.run("corpus").parsed == 1
    replace_text(corpus / "b.txt", "sold", "hid")
    (corpus / "d.txt").unlink()
    assert run.run("corpus").parsed == 1
    (corpus / "new.txt").write_text("A farmer sold a hen.")  # the same size, and older
    os.utime(corpus / "new.txt", (0, 0))
    assert run.run("corpus").parsed == 1

    clean = Workspace(tmp_path / "run")
    shutil.rmtree(clean.directory / "data/corpus")
    shutil.copytree(corpus, clean.directory / "data/corpus")
    assert run.read_relations().equals(clean.run("corpus").read_relations())

    # The first b.txt, d.txt and the cow are now in no corpus.
    assert "Dropped the parses of 3 texts" in run_stores(run, "--prune")
    assert run.run("corpus", shards=1).parsed == 0


def test_changing_parser_version_or_model_reparses(run):
    # A newer Thinc, as far as its metadata can tell.
    metadata = run.directory.parent / "project/thinc-99.0.dist-info/METADATA"
    metadata.parent.mkdir()
    metadata.write_text("Metadata-Version: 2.1\nName: thinc\nVersion: 99.0\n")
    documents = dict(run.read_table("corpus/summary").rows())["documents"]
    assert run.run().parsed == documents + 22
    assert {"count_shard", "align_pairs", "compute_features", *RULES_AFTER_FEATURES} <= run.rules
    shutil.rmtree(metadata.parent)

    assert run.run("corpus", spacy_model="en_core_web_md").parsed == documents
    (medium,) = (
        line.split()[2]
        for line in run_stores(run).splitlines()
        if "texts; spacy-model-en_core_web_md" in line
    )
    assert medium not in run_stores(run, "--remove", medium)
    assert run.run("corpus").parsed == 0


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_is_finished_by_the_same_command(first_run, tmp_path, signal_number):
    run = Workspace(tmp_path / "run")
    with subprocess.Popen(
        run.build_arguments(cores=1),
        start_new_session=True,
        stderr=subprocess.DEVNULL,
        # A shell starts background commands with interrupts ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(run.directory.glob("work/parses/*/*/*.parquet")):
            time.sleep(0.01)
        os.killpg(process.pid, signal_number)
    assert not (run.directory / "results/report.html").exists()
    assert 0 < run.run().parsed < 4 + 22
    assert run.take_snapshot() == first_run.take_snapshot()
    assert not list(run.directory.glob("**/.partial-*"))


def test_a_failed_job_loses_no_finished_work(first_run, tmp_path):
    run = Workspace(tmp_path / "run")
    replace_text(run.directory / "data/labels.tsv", "No", "Maybe")
    parsed = run.run(succeeds=False).parsed
    replace_text(run.directory / "data/labels.tsv", "Maybe", "No")
    assert parsed >= 22
    assert parsed + run.run().parsed == 4 + 22
    assert run.take_snapshot() == first_run.take_snapshot()
