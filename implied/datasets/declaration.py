"""The declaration of a data set: its source, terms, format, readers and properties."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

lazy import polars as pl

from implied.datasets.pairs import Pair
from implied.datasets.responses import Response
from implied.download.sources import Member, Package

type Reader[T] = Callable[[Path, str], T]  # called with a path and its encoding
# `dataclass` evaluates annotations, and would import Polars. It does not evaluate aliases.
type Table = pl.DataFrame


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """A data set, or a format that several share. `name` is stored in models as `layout`."""

    name: str
    title: str
    terms: str = ""
    labelled_by: str = "unstated"

    url: str = ""  # of the directory that contains the files of `checksums`
    version: str = ""
    checksums: Mapping[str, str] = frozendict()  # SHA-256 by file name
    package_member: str | None = None  # its name in a package of `implied.download.sources`
    example_name: str | None = None  # an invented example under resources/

    record_fields: tuple[str, ...] = ()  # the JSON keys that together identify the format
    matches_path: Callable[[Path], bool] = lambda path: False  # identifies any other format

    # The pairs, and their annotated spans if any. Pairs that share a Text, a Hypothesis or a
    # `topic` form a group, which no fold divides.
    read_pairs: Reader[tuple[list[Pair], Table | None]] | None = None
    read_labels: Reader[Table] | None = None  # None if they come from a label file
    read_responses: Reader[Iterable[Response]] | None = None
    find_splits: Callable[[Path], set[str | None]] = lambda path: set()
    label_file: str | None = None  # the default, relative to the workflow's root
    label_file_pattern: str | None = None  # the names of the files that `label_file` covers

    instance_source: Literal["extractor", "text_spans", "hypothesis_spans", "entities"] = (
        "extractor"
    )
    has_candidate_sentences: bool = False  # given sentence breaks; a pair is one sentence
    is_user_table: bool = False

    @property
    def packages(self) -> dict[str, Package]:
        """A download for each file: `name` for a single file, and otherwise `name-stem`."""
        packages = {}
        for file_name, sha256 in self.checksums.items():
            stem = file_name.partition(".")[0].removeprefix(f"{self.name}_")
            name = self.name if len(self.checksums) == 1 else f"{self.name}-{stem}"
            members, url = {name: Member(file_name, sha256)}, f"{self.url}/{file_name}"
            packages[name] = Package(self.name, self.version, "", sha256, members, self.terms, url)
        return packages

    @property
    def download_name(self) -> str | None:
        """The name that selects the download, or None if users must supply a copy."""
        return self.name if self.checksums else self.package_member

    @property
    def is_self_labelled(self) -> bool:
        """Whether its own files contain the instance labels, so that it takes no label file."""
        return self.read_labels is not None

    @property
    def has_gold_clusters(self) -> bool:
        """Whether its annotated spans are noun phrases with a gold coreference `cluster`."""
        return self.instance_source == "entities"

    @property
    def has_hypotheses(self) -> bool:
        """Whether its format has Hypotheses. In a user's table they are optional."""
        return not self.has_gold_clusters

    @property
    def labels_all_relations(self) -> bool:
        """Whether it labels relations of every alignment status, not only instances."""
        return self.instance_source == "hypothesis_spans"
