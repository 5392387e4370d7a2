"""Read the inputs that several rules share into the library's objects."""

from pathlib import Path
from typing import Any

import polars as pl

from implied.datasets.labels.reading import read_dataset_labels
from implied.datasets.registry import locate_source
from implied.features.counts.statistics import CorpusStatistics
from implied.features.evidence import Evidence
from implied.files.parquet import read_parquet, scan_parquet
from implied.files.text import UTF_8


def scan_corpus_statistics(inputs: Any) -> CorpusStatistics:
    """Scan a rule's named inputs `postings`, `relation_counts` and `unigrams`."""
    return CorpusStatistics(
        scan_parquet(inputs.postings),
        scan_parquet(inputs.relation_counts),
        scan_parquet(inputs.unigrams),
    )


def read_evidence(inputs: Any) -> Evidence:
    """Read a rule's named inputs. Only alignments with the status `instance` are kept."""
    return Evidence(
        read_parquet(inputs.alignments).filter(status="instance"),
        read_parquet(inputs.tokens),
        read_parquet(inputs.relations),
        read_parquet(inputs.lexicon),
        scan_corpus_statistics(inputs),
    )


def read_job_labels(settings: dict[str, Any]) -> pl.DataFrame:
    """Read the sources in the param `labels`: label files, or a self-labelled data set."""
    cache, channel, encodings = Path(settings["cache"]), settings["channel"], settings["encodings"]
    files = {
        locate_source(name, cache, channel): encodings.get(name, UTF_8)
        for name in settings["labels"]
    }
    return read_dataset_labels(settings["layout"], files)
