"""Read a run's published results."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

# The paper's own scores, on RTE-6 with RCV1 statistics and labels by people: other data than ours.
PUBLISHED_ACCURACY = {
    "paper": 0.810,
    "prior_work": 0.780,
    "majority": 0.565,
    "no_statistical_discourse": 0.799,
    "no_local_discourse": 0.793,
    "no_candidate_properties": 0.792,
    "no_relatedness": 0.797,
}
PUBLISHED_RTE = {  # recall, precision, F1
    "explicit_only": (0.446, 0.443, 0.444),
    "reference_labels": (0.509, 0.434, 0.468),
    "algorithm": (0.485, 0.423, 0.452),
}


@dataclass(frozen=True)
class Results:
    """The result directories of one run, keyed by target name."""

    directories: dict[str, Path]

    @classmethod
    def from_directories(cls, directories: Iterable[str]) -> Self:
        """Key each of `directories` by its base name."""
        return cls({Path(path).name: Path(path) for path in directories})

    def read_table(self, target: str, name: str) -> pl.DataFrame:
        """Read `name`.tsv from the directory of `target`."""
        return pl.read_csv(
            self.directories[target] / f"{name}.tsv",
            separator="\t",
            infer_schema_length=None,
            glob=False,
        )

    def has_rows(self, target: str, name: str = "metrics") -> bool:
        """Return whether `target` has a non-empty table `name` in this run."""
        exists = target in self.directories and (self.directories[target] / f"{name}.tsv").exists()
        return exists and not self.read_table(target, name).is_empty()

    @property
    def label_note(self) -> str:
        """The provenance of the labels behind the scores, for captions."""
        for target in filter(self.has_rows, ("cv", "rte", "corpus_size")):
            source = self.read_table(target, "metrics")["labelled_by"][0]
            return "model-labelled" if source == "model" else f"labelled by {source}"
        return "unlabelled"
