"""Publish the rule-based coreference's scores against TNE's gold clusters."""

import polars as pl

from implied.evaluation.coreference import score_coreference
from implied.features.instances.entities import find_phrase_heads
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    tokens = read_parquet(job.input.tokens)
    mentions = find_phrase_heads(
        read_parquet(job.input.pairs), read_parquet(job.input.annotated_spans), tokens
    )
    origin = {name: pl.lit(value) for name, value in job.params.settings["origin"].items()}
    with stage_results_directory(job) as directory:
        scores = score_coreference(mentions, tokens).with_columns(**origin)
        write_table(scores, directory / "metrics.tsv")


if __name__ == "__main__":
    run_job(main, globals())
