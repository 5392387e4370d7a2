"""Read the inputs and params of the rules that train or cross-validate."""

import polars as pl

from implied.evaluation.splits import CrossValidationConfig, Split, iterate_splits
from implied.files.parquet import read_parquet
from implied.models.forest.estimator import ForestEstimator
from implied.models.pool import Pool
from implied.workflow.jobs import Job


def read_pool(instance_paths: list[str], pair_paths: list[str]) -> Pool:
    """Read one table of labelled instances and one of pairs per data set."""
    return Pool(list(map(read_parquet, instance_paths)), list(map(read_parquet, pair_paths)))


def read_stacked_tables(pool: Pool, paths: list[str]) -> pl.DataFrame:
    """Read one table per data set, in the row order of `pool`."""
    return pool.stack_tables(list(map(read_parquet, paths)))


def make_forest(job: Job) -> ForestEstimator:
    """Return an unfitted forest with the job's `trees`, `min_leaf` and `seed`."""
    settings = job.params.settings
    return ForestEstimator(
        tree_count=settings["trees"], min_leaf_size=settings["min_leaf"], seed=settings["seed"]
    )


def list_splits(job: Job, pool: Pool, grouped: bool) -> list[Split]:
    """Split `pool` by the job's `folds`, `repeats`, `seed` and `own_folds`."""
    settings = job.params.settings
    config = CrossValidationConfig(
        settings["folds"], settings["repeats"], grouped, settings["seed"], settings["own_folds"]
    )
    return list(iterate_splits(pool, config))
