"""Run the real workflow, with the real parser, on a copy of the small data in tests/data."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
import yaml

from tests.support.trees import DATA

ROOT = Path(__file__).parents[2]
SETTINGS = {
    **{"corpus": "data/corpus", "dataset": "data/pairs", "labels": "data/labels.tsv"},
    **{"nomlex": "data/nomlex.txt", "shards": 2, "encoder": "none"},
    **{"folds": 3, "repeats": 2, "trees": 10, "min_leaf": 1, "bootstrap": 100},
}
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile"]
IMPLIED = [sys.executable, "-P", "-c", "from implied.cli import main; main()"]
_DECIMAL = re.compile(r"(-?\d+\.\d+)")


class Workspace:
    def __init__(self, directory, command=SNAKEMAKE):
        self.directory, self.command = directory, command
        shutil.copytree(DATA, directory / "data")
        self.settings, self.environment = {}, {}
        self.configure(**SETTINGS)

    def configure(self, **settings):
        self.settings |= settings
        (self.directory / "settings.yaml").write_text(yaml.safe_dump(self.settings))

    def build_arguments(self, *targets, cores=2, **config):
        options = ["--cores", str(cores), "--directory", self.directory]
        options += ["--configfile", self.directory / "settings.yaml"]
        if config:
            options += ["--config", *(f"{key}={value}" for key, value in config.items())]
        return [*self.command, *targets, *options]

    def run(self, *targets, succeeds=True, **config):
        """Sets `output`, `rules` (those that ran), and how much was `parsed` and `computed`."""
        shutil.rmtree(self.directory / "logs", ignore_errors=True)
        done = subprocess.run(
            self.build_arguments(*targets, **config),
            capture_output=True,
            text=True,
            cwd=self.directory.parent,
            env=os.environ | self.environment,
        )
        self.output = done.stdout + done.stderr
        assert (done.returncode == 0) == succeeds, self.output
        self.rules = {path.stem for path in self.directory.glob("logs/[!.]*")}
        logs = "".join(path.read_text() for path in self.directory.glob("logs/**/*.log"))
        self.computed = sum(map(int, re.findall(r"computed (\d+) of", logs)))
        self.parsed = sum(map(int, re.findall(r"parsed (\d+) of", logs)))
        return self

    def read_table(self, name):
        return pl.read_csv(self.directory / f"results/{name}.tsv", separator="\t")

    def read_relations(self):
        return pl.read_parquet(self.directory / "results/corpus/relations/*.parquet")

    def take_snapshot(self):
        return self.read_tables("*"), self.read_relations().rows()

    def assert_same_results(self, other):
        """Allow for float32 rounding, which depends on the size of a pretrained model's batch."""
        actual, expected = self.read_tables("*"), other.read_tables("*")
        assert actual.keys() == expected.keys()
        for path, table in expected.items():
            actual_parts, expected_parts = (_DECIMAL.split(text) for text in (actual[path], table))
            assert actual_parts[::2] == expected_parts[::2], path
            expected_numbers = pytest.approx(list(map(float, expected_parts[1::2])), abs=1e-5)
            assert list(map(float, actual_parts[1::2])) == expected_numbers, path
        assert self.read_relations().rows() == other.read_relations().rows()

    def read_tables(self, target):
        """Every result that is a table, with the workspace's own path taken out."""
        return {
            path.relative_to(self.directory): path.read_text().replace(str(self.directory), "")
            for path in self.directory.glob(f"results/{target}/*.tsv")
        }
