"""Fit the forests and predict each held-out fold."""

import polars as pl

from implied.evaluation.cross_validation import cross_validate
from implied.evaluation.learning_curve import predict_learning_curve
from implied.evaluation.splits import Split
from implied.features.sets import PAPER, resolve_sets
from implied.workflow.jobs import Job, run_job
from implied.workflow.training_inputs import (
    list_splits,
    make_forest,
    read_pool,
    read_stacked_tables,
)


def main(job: Job) -> None:
    settings = job.params.settings
    pool = read_pool(job.input.instances, job.input.pairs)
    splits = list_splits(job, pool, job.wildcards.folding == "grouped")
    features, forest = read_stacked_tables(pool, job.input.features), make_forest(job)

    def validate(splits: list[Split], sets: dict[str, list[str]]) -> tuple[pl.DataFrame, ...]:
        return cross_validate(pool, splits, features, sets, forest, job.threads)

    predictions, shuffled = validate(splits, resolve_sets(settings["feature_sets"]))
    predictions.write_parquet(job.output.predictions)
    shuffled.write_parquet(job.output.shuffled)
    learning = predict_learning_curve(
        pool,
        splits,
        predictions,
        "paper",
        lambda subsampled: validate(subsampled, {"paper": PAPER})[0],
    )
    learning.write_parquet(job.output.learning)


if __name__ == "__main__":
    run_job(main, globals())
