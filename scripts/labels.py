"""Publish the labels' coverage, Yes rates and agreement, and a sheet of what is left to label."""

import polars as pl

from implied.datasets.labels.summary import make_provenance_columns, summarize_labels
from implied.features.instances.listing import format_instances
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.workflow.job_inputs import read_job_labels
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    instances, labels = read_parquet(job.input.instances), read_job_labels(job.params.settings)
    summary = summarize_labels(instances, len(labels)).with_columns(
        **make_provenance_columns(instances)
    )
    unlabelled = read_parquet(job.input.alignments).join(
        instances.filter(pl.col("label").is_null()), on="instance", how="semi"
    )
    sheet = format_instances(
        unlabelled, read_parquet(job.input.pairs), read_parquet(job.input.tokens)
    )
    with stage_results_directory(job) as directory:
        write_table(summary, directory / "summary.tsv")
        empty = pl.lit(None, pl.String)
        sheet = sheet.with_columns(label=empty, labelled_by=empty)
        write_table(sheet, directory / "unlabelled.tsv", for_spreadsheets=True)


if __name__ == "__main__":
    run_job(main, globals())
