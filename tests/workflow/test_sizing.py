import pytest

from implied.workflow.settings import validate_settings
from implied.workflow.sizing import SHARD_COUNTS_VARIABLE, choose_shard_count, resolve_shard_counts
from tests.support.workflow import Workspace
from tests.workflow.test_settings import DEFAULTS, ROOT


def create_sparse_file(path, size):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(size)
    return str(path)


@pytest.mark.parametrize(
    ("name", "size", "relative_cost", "shards"),
    [
        ("a.jsonl", 400_000, 1, 1),
        ("a.jsonl", 2_000_000, 1, 2),
        ("a.jsonl.GZ", 2_000_000, 1, 4),
        ("a.jsonl", 2_000_000, 16, 8),
        ("a.jsonl", 10**9, 1, 16),
    ],
)
def test_shards_follow_the_amount_of_work(tmp_path, name, size, relative_cost, shards):
    assert choose_shard_count([create_sparse_file(tmp_path / name, size)], relative_cost) == shards


def test_folders_and_lists_add_up_without_hidden_files(tmp_path):
    create_sparse_file(tmp_path / "day/story.txt", 300_000)
    create_sparse_file(tmp_path / ".git/pack", 10**9)
    assert choose_shard_count([str(tmp_path)], 1) == 1
    assert choose_shard_count([str(tmp_path), str(tmp_path / "day")], 1) == 2


def test_a_cluster_job_keeps_the_counts_that_its_run_began_with(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(SHARD_COUNTS_VARIABLE, "")
    config = DEFAULTS | {"corpus": create_sparse_file(tmp_path / "a.jsonl", 5_000_000)}
    settings = validate_settings(config, ROOT)
    resolve_shard_counts(settings, is_main_process=True)
    create_sparse_file(tmp_path / "a.jsonl", 1)
    assert resolve_shard_counts(settings, is_main_process=False)["corpus"] == 4


def test_only_a_new_reading_removes_surplus_shards(tmp_path):
    run = Workspace(tmp_path / "run")
    shards = run.directory / "work/discover/documents"
    run.run("ingest_documents", shards=12).run("read_lexicon", shards=1)
    assert len(list(shards.glob("*.parquet"))) == 3
    run.run("ingest_documents", shards=1)
    assert len(list(shards.glob("*.parquet"))) == 1


def test_a_missing_path_is_left_to_its_reader(tmp_path):
    assert choose_shard_count([str(tmp_path / "absent")], 1) == 1
