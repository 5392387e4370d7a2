"""Publish the instances for reading, with the funnel that leads to them."""

from implied.features.instances.listing import count_funnel, format_instances
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    alignments, pairs = read_parquet(job.input.alignments), read_parquet(job.input.pairs)
    with stage_results_directory(job) as directory:
        write_table(
            format_instances(alignments, pairs, read_parquet(job.input.tokens)),
            directory / "instances.tsv",
        )
        write_table(count_funnel(alignments, pairs), directory / "funnel.tsv")


if __name__ == "__main__":
    run_job(main, globals())
