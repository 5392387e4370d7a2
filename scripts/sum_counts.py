"""Add up the shards' counts."""

from implied.features.counts.counting import RELATION_KEY, sum_counts
from implied.files.parquet import scan_parquet
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    sum_counts(scan_parquet(job.input.postings), RELATION_KEY).sink_parquet(
        job.output.relation_counts
    )
    sum_counts(scan_parquet(job.input.unigrams), ["lemma"]).sink_parquet(job.output.unigrams)


if __name__ == "__main__":
    run_job(main, globals())
