"""The whole `corpus` target, and a run with nothing to do."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import polars as pl

from benchmarks.speed.context import (
    SNAKEFILE,
    BenchmarkContext,
    load_reuters,
    locate_input,
    run_snakemake,
    write_stories,
)
from benchmarks.speed.measurement import Comparison, Measurement, measure_function, record_lap

_STORY_COUNT = 806_000
_SCALING_STORY_COUNT = 16_000
_STORIES_PER_DAY = 2_209
_REPEATS = 5


def benchmark_corpus(context: BenchmarkContext) -> Iterator[Comparison]:
    stories = context.scratch_directory / "stories.json"
    load_reuters().select("text").write_ndjson(stories)
    locate_input("en_core_web_sm")
    script = measure_function(_run_user_script, stories)
    two_cores = measure_function(run_snakemake, context.scratch_directory / "2", 2, "corpus")
    results = context.scratch_directory / "2/results/corpus"
    words = Counter(dict(pl.read_parquet(results / "unigrams.parquet").rows()))
    counted = pl.read_parquet(results / "relation_counts.parquet").rows()
    links = Counter({f"{verb} {noun}": count for verb, noun, count in counted})
    shared = [
        (baseline_counts & measured).total() / baseline_counts.total()
        for baseline_counts, measured in zip(script.value, (words, links), strict=True)
    ]
    yield Comparison(
        "`corpus` on Reuters",
        script,
        two_cores,
        min_speedup=4,
        check="finds {:.1%} of its words and {:.1%} of its links".format(*shared),
        agrees=shared[0] > 0.95 and shared[1] > 0.8,
    )
    yield _compare_core_counts("Reuters", context.scratch_directory, two_cores)
    larger, directory = (
        context.scratch_directory / "larger.jsonl",
        context.scratch_directory / "larger",
    )
    write_stories(_SCALING_STORY_COUNT, larger)
    settings = ["--config", f"corpus={larger}"]
    two_cores = measure_function(run_snakemake, directory / "2", 2, "corpus", *settings)
    yield _compare_core_counts(f"{_SCALING_STORY_COUNT:,} stories", directory, two_cores, *settings)


def _compare_core_counts(
    name: str, directory: Path, two_cores: Measurement, *settings: str
) -> Comparison:
    one_core = measure_function(run_snakemake, directory / "1", 1, "corpus", *settings, cores=1)
    first, second = (pl.read_parquet(directory / f"{n}/results/corpus/relations") for n in (1, 2))
    is_equal = first.equals(second)
    work = f"`corpus` on {name}, from 1 core to 2"
    return Comparison(
        work, one_core, two_cores, min_speedup=1.8, check=f"same: {is_equal}", agrees=is_equal
    )


def benchmark_idle(context: BenchmarkContext) -> Iterator[Comparison]:
    stories, empty = context.scratch_directory / "stories", context.scratch_directory / "empty.smk"
    for index in range(_STORY_COUNT):
        file = stories / f"{index // _STORIES_PER_DAY}/{index}newsML.xml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("<newsitem><text><p>Acme sold a mill.</p></text></newsitem>")
    empty.write_text('rule all:\n    output: touch("done")\n')
    baseline = measure_function(_run_idle_workflow, context.scratch_directory / "empty", empty)
    measured = measure_function(
        _run_idle_workflow,
        context.scratch_directory / "run",
        SNAKEFILE,
        "corpus",
        "--config",
        f"corpus={stories}",
    )
    yield Comparison(
        f"nothing to do, on {_STORY_COUNT:,} files",
        Measurement(median(baseline.laps[1:])),
        Measurement(median(measured.laps[1:])),
        max_slowdown=3,
        check=f"no job ran: {measured.value}",
        agrees=measured.value,
    )
    yield Comparison(
        f"the first run on those {_STORY_COUNT:,} copies",
        None,
        measured._replace(seconds=measured.laps[0]),
    )


def _run_idle_workflow(directory: Path, snakefile: Path, *arguments: str) -> bool:
    outputs = [
        run_snakemake(directory, 2, *arguments, snakefile=snakefile) for _ in range(1 + _REPEATS)
    ]
    return all("Nothing to be done" in output for output in outputs[1:])


def _run_user_script(stories: Path) -> list[Counter[str]]:
    script = Path(__file__).with_name("user_script.py")
    with record_lap():
        command = [
            sys.executable,
            "-P",
            str(script),
            str(locate_input("en_core_web_sm")),
            str(stories),
        ]
        printed = subprocess.check_output(command)
    return [Counter(counts) for counts in json.loads(printed)]
