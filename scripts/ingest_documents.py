"""Read the user's documents into shards, and list all of them, including duplicates."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from implied.api.frames import check_ids
from implied.datasets.corpora.combining import read_corpora
from implied.datasets.corpora.skipping import EMPTY, NOT_ENGLISH, SkipLog, Skipped
from implied.datasets.documents import DOCUMENTS, Document
from implied.datasets.sharding import write_shards
from implied.syntax.language import is_non_english
from implied.workflow.jobs import Job, prepare_shards, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    sources = {source: Path(source) for source in settings["documents"]}
    skips = SkipLog(settings["max_skipped"])
    excluded_counts: Counter[str] = Counter()
    listing = []

    def read_documents() -> Iterator[Document]:
        for document in read_corpora(sources, excluded_counts, settings["encodings"], skips):
            listing.append((document.doc, document.doc_id))
            if not document.text.strip():
                skips.add(Skipped(document.doc_id, EMPTY, "It has no text."))
            if is_non_english(document.text):
                skips.add(Skipped(document.doc_id, NOT_ENGLISH, "It is not English."))
            else:
                yield document

    print({**write_shards(read_documents(), prepare_shards(job)), **excluded_counts})
    schema = {name: DOCUMENTS[name] for name in ("doc", "doc_id")}
    table = pl.DataFrame(listing, schema, orient="row")
    check_ids(table["doc_id"], ", ".join(sources))
    table.write_parquet(job.output.listing)
    Path(job.output.skipped).write_text(json.dumps(skips.entries))


if __name__ == "__main__":
    run_job(main, globals())
