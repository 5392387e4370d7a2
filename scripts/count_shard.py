"""Count a shard's relations by document, and its words."""

from implied.features.counts.counting import count_unigrams, write_postings
from implied.files.parquet import scan_parquet
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    posting_count = write_postings(job.input.relations, job.output.postings)
    unigrams = count_unigrams(scan_parquet(job.input.tokens))
    unigrams.write_parquet(job.output.unigrams)
    print(f"{posting_count} postings; {unigrams['count'].sum()} words")


if __name__ == "__main__":
    run_job(main, globals())
