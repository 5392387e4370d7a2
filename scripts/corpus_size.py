"""Publish the gain from features 1, 2 and 12 at several sizes of each corpus."""

import polars as pl

from implied.datasets.corpora.combining import make_id_prefixes
from implied.datasets.labels.summary import make_provenance_columns
from implied.evaluation.corpus_size import compute_gains, sample_corpora
from implied.evaluation.cross_validation import cross_validate
from implied.evaluation.recognition import score_recognition
from implied.files.parquet import read_parquet, scan_parquet
from implied.files.tables import write_table
from implied.models.pool import Pool
from implied.workflow.job_inputs import read_evidence
from implied.workflow.jobs import Job, run_job, stage_results_directory
from implied.workflow.training_inputs import (
    list_splits,
    make_forest,
)


def main(job: Job) -> None:
    settings, instances = job.params.settings, read_parquet(job.input.instances)
    pool, forest = Pool([instances]), make_forest(job)
    splits = list_splits(job, pool, settings["folding"] == "grouped")

    def score_feature_sets(features: pl.DataFrame, sets: dict[str, list[str]]) -> pl.DataFrame:
        predictions, _ = cross_validate(
            pool, splits, pool.stack_tables([features]), sets, forest, job.threads
        )
        return score_recognition(
            predictions, instances, settings["bootstrap"], settings["seed"], "without"
        )

    words = pl.col("text").str.count_matches(r"\S+").cast(pl.Int64)
    documents = scan_parquet(job.input.documents).select("doc", "doc_id", words=words)
    samples = sample_corpora(
        documents.collect(engine="streaming"), make_id_prefixes(settings["corpus"])
    )
    table = compute_gains(
        read_evidence(job.input),
        read_parquet(job.input.features),
        list(samples),
        score_feature_sets,
    )
    with stage_results_directory(job) as directory:
        origin = make_provenance_columns(instances, **settings["origin"], folds=settings["folding"])
        write_table(table.with_columns(**origin), directory / "metrics.tsv")


if __name__ == "__main__":
    run_job(main, globals())
