"""Judge a shard of the user's pairs. Only what the stores lack is computed."""

from implied.api.assessment import assess_pairs
from implied.files.parquet import read_parquet
from implied.workflow.job_scoring import WORK, log_work, make_scoring
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    scoring = make_scoring(job)
    scores = assess_pairs(read_parquet(job.input.pairs), scoring, WORK)
    for name, table in scores._asdict().items():
        table.write_parquet(job.output[name])
    log_work(scoring)


if __name__ == "__main__":
    run_job(main, globals())
