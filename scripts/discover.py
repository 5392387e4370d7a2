"""Publish the arguments that the user's documents imply."""

import json
from pathlib import Path

from implied.api.discovery import attach_document_ids
from implied.datasets.corpora.skipping import build_skipped_table
from implied.files.parquet import read_parquet, scan_parquet
from implied.files.tables import write_table
from implied.report.browser import render_discover_page
from implied.report.paths import remove_parent_paths
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    listing, relations = read_parquet(job.input.listing), read_parquet(job.input.relations)
    with stage_results_directory(job) as directory:
        write_table(attach_document_ids(listing, relations), directory / "relations.tsv")
        skipped = json.loads(Path(job.input.skipped).read_text())
        skipped = remove_parent_paths(
            build_skipped_table(skipped), job.params.settings["documents"]
        )
        write_table(skipped, directory / "skipped.tsv")
        page = render_discover_page(
            scan_parquet(job.input.documents), relations, job.params.settings
        )
        (directory / "report.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    run_job(main, globals())
