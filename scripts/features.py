"""Publish the feature table, and how often each feature is missing or zero."""

from pathlib import Path

from implied.datasets.alignments import INSTANCE_KEY
from implied.features.table import summarize_features
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    features = read_parquet(job.input.features)
    # A user's feature is named file.py:function. Results may be shared, so shorten its path.
    names: dict[str, str] = {}
    for column in features.columns:
        name = Path(column).name if Path(column).is_absolute() else column
        is_taken = name != column and name in {*features.columns, *names.values()}
        names[column] = f"{name} ({len(names)})" if is_taken else name
    features = features.rename(names)
    keys = read_parquet(job.input.alignments).select("instance", *INSTANCE_KEY)
    with stage_results_directory(job) as directory:
        keyed = keys.join(features, on="instance", maintain_order="right").drop("instance")
        write_table(keyed, directory / "features.tsv")
        write_table(summarize_features(features), directory / "summary.tsv")


if __name__ == "__main__":
    run_job(main, globals())
