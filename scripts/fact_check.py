"""Publish out-of-fold scores on all of QASemConsistency's relations."""

import polars as pl

from implied.datasets.labels.summary import make_provenance_columns
from implied.evaluation.flags import score_flags
from implied.evaluation.neural_validation import validate_neural, validate_plain_nli
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.workflow.jobs import Job, run_job, stage_results_directory
from implied.workflow.neural_inputs import read_neural_training
from implied.workflow.training_inputs import (
    list_splits,
)


def main(job: Job) -> None:
    settings = job.params.settings
    training = read_neural_training(job)
    splits = list_splits(job, training.pool, grouped=True)
    predictions = [
        validate_neural(training, splits, job.threads),
        validate_plain_nli(training, splits),
    ]
    relations, pairs = training.table.filter(source=0), read_parquet(job.input.pairs[0])
    scores = score_flags(
        pl.concat(predictions), relations, pairs, settings["bootstrap"], settings["seed"]
    )
    with stage_results_directory(job) as directory:
        origin = make_provenance_columns(training.pool.primary, **settings["origin"])
        write_table(scores.with_columns(**origin), directory / "metrics.tsv")


if __name__ == "__main__":
    run_job(main, globals())
