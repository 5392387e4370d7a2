"""Publish Table 3, the out-of-fold predictions, and the tables that explain them."""

from pathlib import Path

import polars as pl

from implied.datasets.alignments import INSTANCE_KEY
from implied.datasets.labels.summary import make_provenance_columns
from implied.evaluation.diagnostics import (
    categorize_instances,
    compute_calibration,
    compute_error_rates,
    compute_learning_curve,
)
from implied.evaluation.recognition import compute_importance, score_recognition
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.models.pool import check_labels
from implied.workflow.jobs import Job, run_job, stage_results_directory


def build_tables(job: Job, folding: str, instances: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return the tables of one `folding`, by file stem."""
    predictions, shuffled, learning = (
        read_parquet([path for path in paths if Path(path).parent.name == folding])
        for paths in (job.input.predictions, job.input.shuffled, job.input.learning)
    )
    settings = job.params.settings
    sampling = settings["bootstrap"], settings["seed"]
    labels = instances.drop_nulls("label").select("instance", "label")
    categories = categorize_instances(*map(read_parquet, (job.input.alignments, job.input.tokens)))
    reported = predictions.filter(pl.col("configuration").is_in(["paper", "neural", "nli"]))
    scored = labels.join(reported, on="instance").sort("configuration", "repeat", "instance")
    tables = {
        "metrics": score_recognition(predictions, instances, *sampling),
        "importance": compute_importance(predictions, shuffled, instances, *sampling),
        "calibration": compute_calibration(scored),
        "learning_curve": compute_learning_curve(labels.join(learning, on="instance")),
        "errors": compute_error_rates(scored, categories),
    }
    origin = make_provenance_columns(instances, **settings["origin"], folds=folding)
    origin["repeats"] = pl.lit(predictions["repeat"].n_unique())
    keys = instances.select("instance", *INSTANCE_KEY, "group", "label", "labelled_by")
    keyed = keys.join(predictions, on="instance").sort("configuration", "repeat", "instance")
    described = {name: table.with_columns(**origin) for name, table in tables.items()}
    return described | {"predictions": keyed.drop("instance")}


def main(job: Job) -> None:
    instances = read_parquet(job.input.instances)
    check_labels(instances["label"].drop_nulls().to_numpy(), len(instances))
    with stage_results_directory(job) as directory:
        for index, folding in enumerate(job.params.settings["foldings"]):
            for name, table in build_tables(job, folding, instances).items():
                write_table(
                    table, directory / (f"{name}_{folding}.tsv" if index else f"{name}.tsv")
                )


if __name__ == "__main__":
    run_job(main, globals())
