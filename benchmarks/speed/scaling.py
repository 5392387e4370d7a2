"""Each stage at ten times the input, and the use of cores."""

import os
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.speed.context import (
    BenchmarkContext,
    load_paragraphs,
    load_rte_pairs,
    read_stage_measurements,
    run_snakemake,
    write_stories,
)
from benchmarks.speed.measurement import Comparison, Measurement, measure_function, record_lap
from benchmarks.speed.models import load_warm_recognizer

_MAX_MEMORY_RATIO = 1.2
_MIN_STAGE_SECONDS = 0.2  # a shorter stage is too noisy to give a ratio


def benchmark_corpus_scaling(context: BenchmarkContext) -> Iterator[Comparison]:
    def write_corpus(count: int, file: Path) -> list[str]:
        write_stories(count, file.with_suffix(".jsonl"))
        return ["corpus", "--config", f"corpus={file}.jsonl", "shards=2"]

    def write_document(characters: int, file: Path) -> list[str]:
        file.with_suffix(".txt").write_text(_generate_text(characters), encoding="utf-8")
        return ["corpus", "--config", f"corpus={file}.txt"]

    for row in _compare_stages(context, "stories", 4_000, write_corpus):
        if row.work.startswith("`parse`") and row.baseline and row.baseline.megabytes:
            yield row._replace(megabytes=_MAX_MEMORY_RATIO * row.baseline.megabytes)
        else:
            yield row
    for row in _compare_stages(context, "characters in one document", 300_000, write_document):
        yield row._replace(megabytes=1_500)


def benchmark_api_scaling(context: BenchmarkContext) -> Iterator[Comparison]:
    pairs = load_rte_pairs().rows()

    def write_dataset(count: int, file: Path) -> list[str]:
        listed = (
            f'<pair id="{n}"><t>{escape(text)}</t><h>{escape(hypothesis)}</h></pair>'
            for n, (text, hypothesis) in enumerate(random.Random(0).sample(pairs, count))
        )
        file.with_suffix(".xml").write_text(f"<rte>{''.join(listed)}</rte>", encoding="utf-8")
        return ["features", "--config", f"dataset={file}.xml", "corpus=none"]

    yield from _compare_stages(context, "pairs", 400, write_dataset)
    for name, use, size in [
        ("predict", _time_predict, 300_000),
        ("discover", _time_discover, 30_000),
    ]:
        small, large = (
            measure_function(use, _generate_text(length)) for length in (size, 10 * size)
        )
        yield Comparison(
            f"`{name}`, from {size:,} characters in one document", small, large, max_slowdown=12
        )


def benchmark_cores(context: BenchmarkContext) -> Iterator[Comparison]:
    one, two = (
        measure_function(_time_cross_validation, context.scratch_directory, cores)
        for cores in (1, 2)
    )
    is_equal = one.value[1] == two.value[1]
    respects_core_count = one.value[0] < 1.1 and two.value[0] > 1.4
    busy = f"{one.value[0]:.2f} and {two.value[0]:.2f} cores busy; same: {is_equal}"
    one, two = (Measurement(run.laps[1], run.megabytes) for run in (one, two))
    yield Comparison(
        "forests, from `--cores 1` to 2",
        one,
        two,
        check=busy,
        agrees=is_equal and respects_core_count,
    )


def _compare_stages(
    context: BenchmarkContext, unit: str, size: int, write: Callable[[int, Path], list[str]]
) -> Iterator[Comparison]:
    measurements = []
    for count in (size, 10 * size):
        directory = context.scratch_directory / f"{write.__name__}{count}"
        measure_function(
            run_snakemake,
            directory,
            2,
            *write(count, directory.with_name(f"{directory.name}_input")),
        )
        measurements.append(read_stage_measurements(directory))
    for rule, large in measurements[1].items():
        if large.seconds >= _MIN_STAGE_SECONDS and rule != "read_lexicon":
            yield Comparison(
                f"`{rule}`, from {size:,} {unit}", measurements[0][rule], large, max_slowdown=12
            )


def _generate_text(characters: int) -> str:
    return "\n\n".join(load_paragraphs())[:characters]


def _time_predict(text: str) -> None:
    recognizer = load_warm_recognizer()
    with record_lap():
        recognizer.predict([(text, "The company said that the bank sold shares last year.")])


def _time_discover(text: str) -> None:
    recognizer = load_warm_recognizer()
    with record_lap():
        recognizer.discover([text])


def _time_cross_validation(directory: Path, cores: int) -> tuple[float, str]:
    """Return the mean number of busy cores under `--cores cores`, and the metrics table."""
    settings = ["--config", "encoder=none", "corpus=none", "repeats=2"]
    run_snakemake(directory, 2, "features", "labels", *settings)
    before = os.times()
    run_snakemake(directory, cores, "cv", "--forcerun", "cross_validate", *settings)
    after = os.times()
    busy = (sum(after[2:4]) - sum(before[2:4])) / (after.elapsed - before.elapsed)
    return busy, (directory / "results/cv/metrics.tsv").read_text()
