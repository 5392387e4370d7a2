"""Fit the neural recogniser and the plain NLI baseline, and predict each held-out fold."""

import polars as pl

from implied.evaluation.learning_curve import predict_learning_curve
from implied.evaluation.neural_validation import validate_neural, validate_plain_nli
from implied.evaluation.splits import Split
from implied.workflow.jobs import Job, run_job
from implied.workflow.neural_inputs import read_neural_training
from implied.workflow.training_inputs import (
    list_splits,
)


def main(job: Job) -> None:
    training = read_neural_training(job)
    pool = training.pool
    splits = list_splits(job, pool, job.wildcards.folding == "grouped")

    def validate(splits: list[Split]) -> pl.DataFrame:
        return validate_neural(training, splits, job.threads)

    predictions = [validate(splits)]
    if training.table["nli"].head(len(pool.primary)).count():
        predictions.append(validate_plain_nli(training, splits))
    pl.concat(predictions).write_parquet(job.output.predictions)
    learning = predict_learning_curve(pool, splits, predictions[0], "neural", validate)
    learning.write_parquet(job.output.learning)


if __name__ == "__main__":
    run_job(main, globals())
