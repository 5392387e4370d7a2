"""What every script does: log its work, find its inputs, and publish a directory of results."""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any
lazy import resource

from snakemake.iocontainers import Snakemake
lazy import psutil

from implied.messages import format_error
from implied.workflow.ownership import (
    claim_log,
    claim_output,
    get_working_directory_id,
    publish_output,
    record_output,
    remove_output,
)

# If this environment variable is set, a job's file descriptor 2 is appended to the file that it
# names, and file descriptor 3 is the terminal.
RUN_LOG = "IMPLIED_RUN_LOG"
SHELL_PREFIX = (
    f'if [ -n "${RUN_LOG}" ]; then exec 3>&2 2>>"${RUN_LOG}"; fi; set -euo pipefail; '
    # Polars and Transformers' tokenizers ignore a rule's threads unless these are set first.
    "export POLARS_MAX_THREADS=$OMP_NUM_THREADS RAYON_NUM_THREADS=$OMP_NUM_THREADS; "
)

type Job = Snakemake


def run_job(
    main: Callable[[Job], None], script_globals: dict[str, Any], quiet: bool = True
) -> None:
    """Run a script with its output in the rule's log. An error goes to the terminal too.

    Unless `quiet`, progress on standard error stays on the terminal.
    """
    job: Job = script_globals["snakemake"]
    if os.environ.get(RUN_LOG):
        sys.stderr = sys.__stderr__ = open(3, "w", buffering=1, errors="replace", closefd=False)  # type: ignore[misc] # noqa: SIM115
    terminal, start_time = sys.stderr, time.perf_counter()
    published = (job.output.get("directory"), job.output.get("page"))
    claimed: list[Path] = []  # the log, then the outputs that are written in place
    try:
        claimed.append(claim_log(Path(job.log[0])))
        for output in (Path(output) for output in job.output if output not in published):
            claim_output(output)
            claimed.append(output)
        with (
            claimed[0].open("w", errors="replace", buffering=1) as log,
            redirect_stdout(log),
            redirect_stderr(log if quiet else terminal),
        ):
            main(job)
            print(_format_usage(start_time))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        message = format_error(error)
        report = f"Error: {message}" if message else traceback.format_exc()
        print(("\r\x1b[K" if terminal.isatty() else "") + report, file=terminal)  # erases a bar
        with suppress(OSError, IndexError), claimed[0].open("a", errors="replace") as log:
            print(report, file=log)  # the disk may be full
        sys.exit(1)
    finally:
        with suppress(OSError):  # the files stay claimed
            for path in claimed:
                record_output(path)


def _format_usage(start_time: float) -> str:
    """Format the wall time, the peak memory, and the directories of the imported libraries."""
    if sys.platform == "win32":
        peak = psutil.Process().memory_info().peak_wset / 1e6
    else:
        unit = 1e6 if sys.platform == "darwin" else 1e3
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    modules = (
        sys.modules[name]
        for name in ("polars", "spacy", "stanza", "sklearn", "transformers")
        if name in sys.modules
    )
    roots = sorted({str(Path(module.__path__[0]).parent) for module in modules})
    return f"{time.perf_counter() - start_time:.2f} s, peak {peak:.0f} MB; libraries from {roots}"


@contextmanager
def stage_results_directory(job: Job) -> Iterator[Path]:
    """Yield the directory to fill. Its files move to the output `directory` on success."""
    with publish_output(
        Path(job.output.directory),
        directory=get_working_directory_id(),
        is_example=job.params.settings.get("is_example", False),
    ) as directory:
        directory.mkdir()
        yield directory


def prepare_shards(job: Job) -> list[Path]:
    """Return the `shards` output, after deleting the shards of an earlier, larger shard count."""
    shards = list(map(Path, job.output.shards))
    for path in list(shards[0].parents[1].rglob("[0-9][0-9][0-9].parquet")):
        if int(path.stem) >= len(shards) and path.is_file():
            remove_output(path)
    return shards


def read_receipt(path: str) -> dict[str, str]:
    return dict(json.loads(Path(path).read_text()))
