"""Describe the corpus and the data sets of a run, before any job has read them."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from implied.datasets.columns import LABEL_COLUMNS, MARKED
from implied.datasets.registry import find_dataset, list_packages
from implied.download.sources import PACKAGE_OF
from implied.errors import ImpliedError
from implied.files.hashing import compute_content_fingerprint, compute_digest
from implied.files.listing import list_files
from implied.files.rows import read_rows
from implied.files.text import UTF_8
from implied.workflow.settings import FOLDS, Settings

_FALLBACK_TRAINING_SET = "rte1-3"  # the default `train_on` of a data set without labels


def make_source_key(sources: list[str]) -> str:
    """Return a readable directory name that differs between different `sources`."""
    if len(sources) == 1 and not list_user_paths(sources):
        return sources[0]
    name = re.sub(r"[^A-Za-z0-9]+", "_", Path(sources[0]).name)[:40]
    return f"{name}-{compute_digest([sources])[:8]}"


def list_user_paths(sources: Iterable[str | None]) -> list[Path]:
    """Return the local paths among `sources`. Validation has made them absolute."""
    return [Path(source) for source in sources if source and Path(source).is_absolute()]


def list_receipts(sources: Iterable[str]) -> list[str]:
    """Return the receipt of each download among `sources`."""
    return [
        f"work/downloads/{name}.json"
        if name in PACKAGE_OF
        else f"work/downloads/datasets/{name}.json"
        for name in sorted(list_packages().keys() & set(sources))
    ]


def select_encodings(sources: Iterable[str], encodings: Mapping[str, str]) -> dict[str, str]:
    """Restrict `encodings` to `sources`, so that another file's encoding reruns nothing."""
    return {source: encodings[source] for source in sources if source in encodings}


def fingerprint_contents(sources: Iterable[str]) -> str:
    """Fingerprint the bytes of the local `sources`."""
    return compute_digest(map(compute_content_fingerprint, list_user_paths(sources)))


class DatasetInput:
    """The sources of one data set, with the declaration of their format and their labels."""

    def __init__(
        self, sources: list[str], labels: list[str] | None, root: Path, encodings: Mapping[str, str]
    ) -> None:
        self.sources, self.key = sources, make_source_key(sources)
        self.paths = list_user_paths(sources)
        self.encodings = select_encodings(sources, encodings)
        declarations = [find_dataset(source, encodings.get(source, UTF_8)) for source in sources]
        self.declaration, self.layout = declarations[0], declarations[0].name
        if any(declaration.name != self.layout for declaration in declarations):
            raise ImpliedError(f"The parts of one data set must have one format: {sources}.")
        if labels and self.declaration.is_self_labelled:
            raise ImpliedError(f"{sources[0]} holds its own labels. Unset `labels`.")
        self.label_sources = (
            sources if self.declaration.is_self_labelled else labels or self._find_label_file(root)
        )
        self.label_encodings = select_encodings(self.label_sources, encodings)
        self._rows = [
            row
            for path in (self.paths if self.declaration.is_user_table else ())
            for _, row in read_rows(path, MARKED, encodings.get(str(path), UTF_8))
        ]

    @cached_property
    def is_labelled(self) -> bool:
        """Whether at least one label source exists; in a user's table, at least one label."""
        if self.declaration.is_user_table:
            return any(row.get("label") for row in self._rows)
        return bool(self.label_sources)

    @cached_property
    def has_hypotheses(self) -> bool:
        """Whether there is anything for the `nli_model` to score."""
        if self.declaration.is_user_table:
            return any(row.get("hypothesis", "").strip() for row in self._rows)
        return self.declaration.has_hypotheses

    @cached_property
    def has_rte_split(self) -> bool:
        """Whether it has development and test splits, as the RTE experiment requires."""
        if self.declaration.is_self_labelled:
            return False
        splits = {split for path in self.paths for split in self.declaration.find_splits(path)}
        return self.declaration.download_name in self.sources or {"dev", "test"} <= splits

    @cached_property
    def pairs_fingerprint(self) -> str:
        """Excludes a table's labels, so that editing one reruns nothing before `attach_labels`."""
        if not self.declaration.is_user_table:
            return fingerprint_contents(self.sources)
        return compute_digest(
            {name: value for name, value in row.items() if name not in LABEL_COLUMNS}
            for row in self._rows
        )

    @cached_property
    def labels_fingerprint(self) -> str:
        """The fingerprint of the bytes of `label_sources`."""
        return fingerprint_contents(self.label_sources)

    def _find_label_file(self, root: Path) -> list[str]:
        """Return the shipped label file, if the sources are the download or a copy of it."""
        label_file, pattern = self.declaration.label_file, self.declaration.label_file_pattern
        if not label_file or not pattern:
            return []
        names = (name for path in self.paths for name, _ in list_files(path))
        is_download = self.declaration.download_name in self.sources
        is_public = is_download or any(re.fullmatch(pattern, name) for name in names)
        return [str(root / label_file)] if is_public else []


class DatasetPool(NamedTuple):
    """The evaluated `dataset`, and `datasets` by key: that one, then the other training sets."""

    dataset: DatasetInput
    datasets: dict[str, DatasetInput]
    train_on: list[str]
    uses_own_folds: bool


def select_datasets(settings: Settings, root: Path) -> DatasetPool:
    """Resolve `dataset`, `labels`, `train_on` and `train_labels`. `root` holds the Snakefile."""
    encodings = settings["encodings"]
    dataset = DatasetInput(settings["dataset"], settings["labels"], root, encodings)
    needs_fallback = dataset.has_rte_split and not dataset.is_labelled
    train_on = settings["train_on"] or [_FALLBACK_TRAINING_SET if needs_fallback else FOLDS]
    # Each source is a separate data set, so their formats may differ.
    others = [DatasetInput([name], None, root, encodings) for name in train_on if name != FOLDS]
    if labels := settings["train_labels"]:
        eligible = [other for other in others if not other.declaration.is_self_labelled]
        if not eligible:
            raise ImpliedError("`train_on` names no RTE data. Unset `train_labels`.")
        for other in [other for other in eligible if other.paths] or eligible:
            others[others.index(other)] = DatasetInput(other.sources, labels, root, encodings)
    for other in others:
        if other.key == dataset.key:
            raise ImpliedError(
                f"`train_on` names the data set itself. Write `{FOLDS}` for its other folds."
            )
        if not other.is_labelled:
            raise ImpliedError(f"`train_on`: {other.sources[0]} has no labels. Set `train_labels`.")
    datasets = {item.key: item for item in (dataset, *others)}
    return DatasetPool(dataset, datasets, train_on, FOLDS in train_on and not needs_fallback)
