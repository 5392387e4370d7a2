"""Time a function in a fresh process on a fixed number of cores. Requires Linux."""

import os
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import psutil

_THREADS = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"]
_laps: list[float] = []


class Measurement(NamedTuple):
    """The timed seconds, peak memory and return value of one call."""

    seconds: float
    megabytes: float | None = None  # peak RSS of the process and its children
    value: Any = None
    laps: tuple[float, ...] = ()


class Comparison(NamedTuple):
    """A measurement, its baseline, its targets, and whether their outputs agree."""

    work: str
    baseline: Measurement | None
    measured: Measurement
    min_speedup: float | None = None
    max_slowdown: float | None = None
    megabytes: float | None = None  # upper bound on the peak memory
    check: str = ""
    agrees: bool = True


@contextmanager
def record_lap() -> Iterator[None]:
    """Append the wall time of the block to the current process's laps."""
    start = time.perf_counter()
    yield
    _laps.append(time.perf_counter() - start)


def measure_function(
    function: Callable[..., Any], *arguments: object, cores: int = 2
) -> Measurement:
    """Call `function(*arguments)` in a spawned process that is pinned to `cores` cores."""
    with (
        patch.dict(os.environ, dict.fromkeys(_THREADS, str(cores))),
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        worker = psutil.Process(pool.submit(os.getpid).result())
        worker.cpu_affinity(psutil.Process().cpu_affinity()[:cores])
        future, sampled = pool.submit(_call_function, function, arguments), 0.0
        while not wait([future], 0.25).done:
            sampled = max(
                sampled, _sum_resident_megabytes([worker, *worker.children(recursive=True)])
            )
        value, laps, peak_megabytes = future.result()
    return Measurement(sum(laps), max(sampled, peak_megabytes), value, laps)


def _call_function(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    value = function(*arguments)
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return value, tuple(_laps), int(kilobytes) * 1024 / 1e6


def _sum_resident_megabytes(processes: list[Any]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6
