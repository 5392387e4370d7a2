"""Find the implied arguments in a shard of the user's documents."""

from implied.api.discovery import discover_arguments
from implied.files.parquet import read_parquet
from implied.workflow.job_scoring import WORK, log_work, make_scoring
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    scoring = make_scoring(job)
    found = discover_arguments(
        read_parquet(job.input.documents), scoring, WORK, job.params.settings["top"]
    )
    found.write_parquet(job.output.relations)
    log_work(scoring)


if __name__ == "__main__":
    run_job(main, globals())
