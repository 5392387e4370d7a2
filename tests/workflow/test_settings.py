import os
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import pytest
import yaml
from snakemake.resources import GroupResources, Resources

from implied.datasets.corpora.combining import make_id_prefixes
from implied.errors import ImpliedError
from implied.report.paths import remove_parent_paths
from implied.workflow import fingerprints
from implied.workflow.hooks import convert_slurm_names
from implied.workflow.settings import validate_settings

ROOT = Path(__file__).parents[2]
DEFAULTS = yaml.safe_load((ROOT / "config/config.yaml").read_text())


@pytest.fixture(autouse=True)
def change_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shard": 2}, "`shard` is not a config key. Did you mean `shards`"),
        ({"shards": 0}, "`shards` is 0. It must be a whole number from 1"),
        ({"grouped": "maybe"}, "`grouped` is 'maybe'. It must be true, false or both"),
        ({"parser": "other"}, "`parser` is 'other'. It must be spacy"),
        ({"feature_sets": {"mine": "paper"}}, "`feature_sets` .* lists of features"),
        ({"corpus": "absent"}, "`corpus`: .*absent does not exist. Give reuters21578, none, the"),
        ({"corpus": "."}, "would also hold this run's own files"),
    ],
)
def test_errors_name_the_key_and_the_fix(change, message):
    with pytest.raises(ImpliedError, match=message):
        validate_settings(DEFAULTS | change, ROOT)


def test_numeric_slurm_account_is_not_summed_in_a_group():
    resources = Resources.parse(["slurm_account=1234", "runtime=5"], allow_expressions=True)
    convert_slurm_names(resources)
    job = SimpleNamespace(resources=dict(resources.unwrapped_items()), pipe_group=None)
    merged = GroupResources.basic_layered([[job, job]], Resources(), run_local=False)
    assert merged["slurm_account"] == "1234"


def test_source_paths_are_shortened_in_tables():
    table = pl.DataFrame({"place": ["/home/a (b)/$1/x.txt"]})
    assert remove_parent_paths(table, ["none", "/home/a (b)/$1"]).item() == "$1/x.txt"
    assert list(make_id_prefixes(["/home/a/news", "/home/b/news"])) == ["a/news", "b/news"]


def test_values_from_the_command_line():
    settings = validate_settings(DEFAULTS | {"results": 2024, "grouped": "false"}, ROOT)
    assert (settings["results"], settings["grouped"]) == ("2024", False)
    settings = validate_settings(DEFAULTS | {"shards": "2", "max_skipped": "1e-3"}, ROOT)
    assert (settings["shards"], settings["max_skipped"]) == (2, 0.001)


@pytest.mark.parametrize("name", ["corpus/mine.txt", "report.html"])
def test_results_never_replace_the_users_files(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("Mine.")
    with pytest.raises(ImpliedError, match="was not written by implied"):
        validate_settings(DEFAULTS | {"results": "."}, ROOT)


def test_an_input_may_not_lie_among_the_results(tmp_path):
    (tmp_path / "results/instances").mkdir(parents=True)
    (tmp_path / "results/instances/instances.tsv").touch()
    with pytest.raises(ImpliedError, match="inside an output directory"):
        validate_settings(DEFAULTS | {"labels": "results/instances/instances.tsv"}, ROOT)


def test_a_file_replaced_with_the_same_size_and_date_is_noticed(tmp_path):
    def write(text):
        (tmp_path / "new").write_text(text)
        os.utime(tmp_path / "new", (0, 0))
        (tmp_path / "new").replace(tmp_path / "a.txt")
        return fingerprints.compute_listing_fingerprint(tmp_path)

    assert write("one") != write("two")
