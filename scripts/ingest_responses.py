"""Download or read the labelled responses of one of the checker's targets."""

from pathlib import Path

from implied.workflow.jobs import Job, run_job
from implied.workflow.response_inputs import read_sources, write_response_sets


def main(job: Job) -> None:
    sets = read_sources(job, list(map(Path, job.input.labels)))
    write_response_sets(sets, Path(job.output.responses))
    for name, responses in sets.items():
        print(f"read {len(responses)} responses of {name}")


if __name__ == "__main__":
    run_job(main, globals())
