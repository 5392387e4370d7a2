"""Connect the checks and the cleanup of a run to Snakemake's `workflow` object."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import snakemake.benchmark
import snakemake.io
from snakemake.jobs import Job
from snakemake.resources import Resources

from implied.errors import ImpliedError
from implied.files.atomic import remove_abandoned_partials
from implied.messages import format_error
from implied.workflow.history import check_history
from implied.workflow.locks import register_run, write_owner
from implied.workflow.ownership import (
    check_replaceable,
    claim_output,
    read_manifest,
    record_output,
    remove_output,
)
from implied.workflow.settings import INPUT_KEYS, Settings

_SLURM_NAMES = ("slurm_account", "slurm_partition", "qos", "reservation", "wckey", "clusters")
_write_benchmark_records = snakemake.benchmark.write_benchmark_records
_find_missing_outputs = Job.missing_output


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Exit without a traceback if the block raises an error that has a message for users."""
    try:
        yield
    except Exception as error:
        if message := format_error(error):
            raise SystemExit(f"Error: {message}") from None
        raise


def prepare_workflow(workflow: Any, results: str, input_directories: list[str]) -> None:
    """Call this in every process that reads the Snakefile, after its last rule."""
    _guard_deletions(workflow)
    _guard_benchmarks()
    for rule in workflow.rules:
        convert_slurm_names(rule.resources)
    if workflow.is_main_process:
        register_run()
        check_history(results, input_directories)


def start_run(workflow: Any, settings: Settings) -> None:
    """Call this once the run holds the lock. It stops a run that would replace the user's work."""
    for job in workflow.dag.needrun_jobs():
        for output in map(Path, job.products(include_logfiles=False)):
            check_replaceable(output)
            key = INPUT_KEYS.get(job.rule.name)
            if key in settings["examples"] and read_manifest(output).get("is_example") is False:
                raise ImpliedError(
                    f"`{key}` is not set, so the example would replace your results in {output}. "
                    f"Add --config {key}=PATH, or set `results` to another directory."
                )
    write_owner(has_remote_jobs=not workflow.local_exec)
    remove_abandoned_partials(Path("work").rglob("*"))
    remove_abandoned_partials(Path(settings["results"]).glob("*"))


def convert_slurm_names(resources: Resources) -> None:
    """Convert numeric names to strings: Snakemake sums the integer resources of grouped jobs."""
    for name in _SLURM_NAMES:
        if not (resource := resources.get(name)).is_evaluable() and resource.value is not None:
            resources[name] = str(resource.value)


def _guard_deletions(workflow: Any) -> None:
    """Replace the function with which Snakemake deletes outputs and logs; it has no hook there."""

    async def remove(file: Any, **options: bool) -> None:
        if not remove_output(Path(file)) and workflow.is_main_process:
            # Otherwise the user's remaining files would pass for an up-to-date output.
            workflow.persistence.started(SimpleNamespace(output=[file]))

    snakemake.io.remove = remove


def _guard_benchmarks() -> None:
    """Give benchmark files manifests, and stop a deleted one from rerunning a target rule."""

    def write_benchmark(records: Any, path: str, extended_format: bool) -> None:
        if remove_output(Path(path)):
            claim_output(Path(path))
            _write_benchmark_records(records, path, extended_format)
            record_output(Path(path))

    def find_missing_outputs(job: Any, requested: Any) -> Any:
        return _find_missing_outputs(job, set(requested) - {job.benchmark})

    snakemake.benchmark.write_benchmark_records = write_benchmark
    Job.missing_output = find_missing_outputs
