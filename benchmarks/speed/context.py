"""Inputs shared by the benchmarks, and a runner for the workflow."""

import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

from benchmarks.speed.measurement import Measurement, record_lap
from implied.datasets.benchmarks.rte import read_rte
from implied.datasets.benchmarks.tne import read_tne
from implied.datasets.corpora.reuters import read_reuters
from implied.datasets.documents import Document, build_document_table
from implied.datasets.registry import locate_source
from implied.download.cache import get_default_cache
from implied.files.text import UTF_8

SNAKEFILE = Path(__file__).parents[2] / "Snakefile"


def locate_input(name: str) -> Path:
    """Return the path of the download `name`, or `name` itself if it is a path."""
    return locate_source(name, get_default_cache())


def load_reuters() -> pl.DataFrame:
    return build_document_table(read_reuters(locate_input("reuters21578"), Counter()))


@cache
def load_paragraphs() -> list[str]:
    return [part for text in load_reuters()["text"] for part in text.split("\n\n")[1:]]


def write_stories(count: int, file: Path) -> None:
    """Write `count` RCV1-length stories from Reuters paragraphs, each with unique names."""
    generator, parts = random.Random(0), load_paragraphs()
    stories = ([f"Ab{n}a bought Ze{n}a.", *generator.sample(parts, 7)] for n in range(count))
    pl.DataFrame({"text": list(map("\n\n".join, stories))}).write_ndjson(file)


def load_rte_pairs() -> pl.DataFrame:
    rows = [(pair.text, pair.hypothesis) for pair in read_rte(locate_input("rte1-3"))]
    return pl.DataFrame(rows, ["text", "hypothesis"], orient="row")


@dataclass(frozen=True)
class BenchmarkContext:
    scratch_directory: Path  # empty for each benchmark
    tne: str
    qasem: str
    stanza_models: str

    def load_articles(self) -> pl.DataFrame:
        """Return TNE's Wikinews articles as a document table."""
        pairs, _ = read_tne(locate_input(self.tne), UTF_8)
        return build_document_table(Document(pair.pair_id, pair.text or "") for pair in pairs)


def run_snakemake(directory: Path, cores: int, *arguments: str, snakefile: Path = SNAKEFILE) -> str:
    """Run the workflow in `directory` as one timed lap, and return its output."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile)]
    command += ["--directory", str(directory), "--cores", str(cores), *arguments]
    with record_lap():
        process = subprocess.run(command, capture_output=True, text=True)
    if process.returncode:
        raise RuntimeError(process.stdout + process.stderr)
    return process.stdout + process.stderr


def read_stage_measurements(directory: Path) -> dict[str, Measurement]:
    """Return each rule's total time and its largest job's peak memory, from the job logs."""
    jobs = defaultdict(list)
    for log in sorted(directory.glob("logs/**/*.log")):
        ((seconds, megabytes),) = re.findall(r"([\d.]+) s, peak (\d+) MB", log.read_text())
        rule = log.relative_to(directory / "logs").parts[0].removesuffix(".log")
        jobs[rule].append((max(float(seconds), 0.01), float(megabytes)))
    return {
        rule: Measurement(sum(s for s, _ in job_costs), max(m for _, m in job_costs))
        for rule, job_costs in jobs.items()
    }
