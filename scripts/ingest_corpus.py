"""Read the corpora into shards of distinct documents."""

import json
from collections import Counter
from pathlib import Path

from implied.datasets.corpora.combining import read_corpora
from implied.datasets.corpora.skipping import MALFORMED, SkipLog
from implied.datasets.sharding import write_shards
from implied.download.cache import locate_source
from implied.workflow.jobs import Job, prepare_shards, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    sources = {
        source: locate_source(source, settings) for source in settings["corpus"] if source != "none"
    }
    excluded_counts: Counter[str] = Counter()
    skips = SkipLog(settings["max_skipped"])
    documents = read_corpora(sources, excluded_counts, settings["encodings"], skips)
    counts = {**write_shards(documents, prepare_shards(job)), **excluded_counts}
    counts["malformed documents skipped"] = sum(s.kind == MALFORMED for s in skips.entries)
    print(counts)
    Path(job.output.counts).write_text(json.dumps({"counts": counts, "skipped": skips.entries}))


if __name__ == "__main__":
    run_job(main, globals())
