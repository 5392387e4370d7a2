"""Publish the corpus's relations and counts."""

import json
import shutil
from pathlib import Path

import polars as pl

from implied.datasets.corpora.skipping import build_skipped_table
from implied.files.parquet import read_parquet, scan_parquet
from implied.files.tables import write_table
from implied.report.paths import remove_parent_paths
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    ingested = json.loads(Path(job.input.counts).read_text())
    counts = ingested["counts"]
    counts["words"] = read_parquet(job.input.unigrams)["count"].sum()
    counts["relations"] = scan_parquet(job.input.relations).select(pl.len()).collect().item()
    with stage_results_directory(job) as directory:
        (directory / "relations").mkdir()
        for documents, relations in zip(job.input.documents, job.input.relations, strict=True):
            ids = scan_parquet(documents).select("doc_id", "doc")
            with_ids = ids.join(scan_parquet(relations), on="doc", maintain_order="right").drop(
                "doc"
            )
            with_ids.sink_parquet(directory / "relations" / Path(relations).name)
        shutil.copy(job.input.relation_counts, directory / "relation_counts.parquet")
        shutil.copy(job.input.unigrams, directory / "unigrams.parquet")
        skipped = remove_parent_paths(
            build_skipped_table(ingested["skipped"]), job.params.settings["corpus"]
        )
        write_table(skipped, directory / "skipped.tsv")
        write_table(
            pl.DataFrame({"item": list(counts), "count": list(counts.values())}),
            directory / "summary.tsv",
        )


if __name__ == "__main__":
    run_job(main, globals())
