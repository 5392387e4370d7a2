"""Read the inputs of the rules that fit the neural recogniser.

It is a separate module so that an edit to the neural code does not rerun the forests.
"""

import polars as pl

from implied.features.sets import PAPER
from implied.files.parquet import read_parquet
from implied.models.training import Training
from implied.workflow.jobs import Job
from implied.workflow.training_inputs import read_pool, read_stacked_tables
lazy from implied.models.neural.estimator import NeuralEstimator


def read_neural_training(job: Job) -> Training:
    """Read the neural recogniser's inputs: a file or a list of shards per data set."""
    inputs = job.input
    pool = read_pool(inputs.labelled, inputs.pairs)
    alignments, features, context, hypothesis = (
        read_stacked_tables(pool, paths)
        for paths in (inputs.alignments, inputs.features, inputs.context, inputs.hypothesis)
    )
    tables = [pool.table, alignments, features[PAPER], context, hypothesis]
    return Training(
        NeuralEstimator(seed=job.params.settings["seed"]),
        pool,
        pl.concat(tables, how="horizontal"),
        map(read_parquet, inputs.words),
        map(read_parquet, inputs.links),
    )
