"""The command and the Python interface, cold and warm, on one pair and on thousands."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.speed.context import BenchmarkContext, load_rte_pairs, run_snakemake
from benchmarks.speed.measurement import Comparison, Measurement, measure_function, record_lap
from benchmarks.speed.models import load_warm_recognizer
from implied.api.recognizer import Recognizer

_PAIRS = 2_000


def benchmark_interfaces(context: BenchmarkContext) -> Iterator[Comparison]:
    pairs = load_rte_pairs().sample(_PAIRS, seed=0, shuffle=True)
    one = pairs.row(0)
    load_warm_recognizer()  # so that no download is timed
    yield Comparison(
        "`implied --help`", None, Measurement(measure_function(_run_command, "--help").seconds)
    )
    yield Comparison(
        "`implied check`, one pair", None, measure_function(_run_command, "check", *one)
    )
    calls = measure_function(_predict_one_by_one, pairs.head(2))
    for name, seconds in zip(("a first call", "a further call"), calls.laps, strict=True):
        yield Comparison(f"`Recognizer`, one pair, {name}", None, calls._replace(seconds=seconds))
    few, many = (
        measure_function(
            _assess_twice, pairs.head(size), context.scratch_directory / f"store{size}"
        )
        for size in (_PAIRS // 10, _PAIRS)
    )
    first = [run._replace(seconds=run.laps[0]) for run in (few, many)]
    yield Comparison(
        f"`Recognizer`, from {_PAIRS // 10} pairs to {_PAIRS:,}",
        first[0],
        first[1],
        max_slowdown=12,
    )
    yield Comparison("the same again, with a `store`", None, many._replace(seconds=many.laps[1]))
    file = context.scratch_directory / "pairs.parquet"
    pairs.write_parquet(file)
    run = measure_function(
        run_snakemake, context.scratch_directory / "run", 2, "predict", "--config", f"pairs={file}"
    )
    relations = pl.read_csv(
        context.scratch_directory / "run/results/predict/relations.tsv", separator="\t"
    )
    gap = (relations["probability"] - many.value).abs().to_numpy().max()
    check = f"within {gap:.6f} of `Recognizer`"
    yield Comparison(
        f"the target `predict`, {_PAIRS:,} pairs", None, run, check=check, agrees=gap < 0.05
    )


def _run_command(*arguments: str) -> None:
    with record_lap():
        command = [str(Path(sys.executable).with_name("implied")), *arguments]
        process = subprocess.run(command, capture_output=True)
    if process.returncode != 1:  # which is a verdict of `check`
        process.check_returncode()


def _predict_one_by_one(pairs: pl.DataFrame) -> None:
    recognizer = Recognizer()
    for pair in pairs.rows():
        with record_lap():
            recognizer.predict([pair])


def _assess_twice(pairs: pl.DataFrame, store: Path) -> pl.Series:
    recognizer = load_warm_recognizer(store)
    for _ in range(2):
        with record_lap():
            relations = recognizer.assess(pairs).relations
    return relations["probability"]
