"""The interface of everything that is trained and stored in a model directory."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl
import safetensors.numpy
from numpy.typing import NDArray
lazy from joblib import Parallel

from implied.errors import ImpliedError
from implied.models.storage.card import CARD_NAME, Card
lazy from implied.models.pool import Rows

Arrays = dict[str, NDArray[Any]]
Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]

INNER_FOLD_COUNT = 4


class Estimator(ABC):
    """A subclass defines `fit` and `predict_proba`, and is stored as one safetensors file."""

    @abstractmethod
    def serialize(self) -> tuple[Arrays, Card]:
        """Return the fitted weights, and the settings that `deserialize` needs, as JSON values."""

    @classmethod
    @abstractmethod
    def deserialize(cls, arrays: Arrays, entry: Card) -> Self:
        """Invert `serialize`."""

    def save(self, path: Path) -> Card:
        """Write the weights to `path`. Return the entry for model.json, with their checksum."""
        arrays, entry = self.serialize()
        content = safetensors.numpy.save(arrays)
        path.write_bytes(content)
        return entry | {"weights_sha256": hashlib.sha256(content).hexdigest()}

    @classmethod
    def load(cls, path: Path, entry: Card) -> Self:
        """Invert `save`, after verifying the checksum in `entry`."""
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() != entry["weights_sha256"]:
            raise ImpliedError(f"{path} is damaged, or is not the file that {CARD_NAME} describes.")
        return cls.deserialize(safetensors.numpy.load(content), entry)


class GoldLabels(NamedTuple):
    """The training targets, with one element per example."""

    label: Labels
    inner_fold: Rows  # from 0 to INNER_FOLD_COUNT - 1; constant within a group


def build_gold_labels(label: Labels, group: Rows, seed: int) -> GoldLabels:
    """Assign each `group` to a random inner fold."""
    groups, group_indices = np.unique(group, return_inverse=True)
    permutation = np.random.default_rng(seed).permutation(len(groups))
    return GoldLabels(label, permutation[group_indices] % INNER_FOLD_COUNT)


@dataclass(frozen=True, kw_only=True)
class RelationEstimator[Examples](Estimator):
    """Predicts whether a relation holds. It is immutable: `fit` returns a fitted copy.

    `Examples` holds the inputs as arrays, which worker processes share. `rows` selects among them.
    """

    columns: dict[str, list[str]]  # the input features, by feature group
    seed: int = 0

    @abstractmethod
    def build_examples(
        self,
        table: pl.DataFrame,
        word_shards: Iterable[pl.DataFrame] = (),
        link_shards: Iterable[pl.DataFrame] = (),
    ) -> Examples:
        """Convert alignment rows with the `columns`, and the output of `encode_instances`."""

    def pretrain(
        self, examples: Examples, gold: GoldLabels, rows: Rows, parallel: Parallel
    ) -> Self:
        """Return a copy from which several calls of `fit` on supersets of `rows` can continue."""
        return self

    @abstractmethod
    def fit(self, examples: Examples, gold: GoldLabels, rows: Rows) -> Self:
        """Return a copy that is trained on `rows`."""

    @abstractmethod
    def predict_proba(self, examples: Examples, rows: Rows) -> Floats:
        """Return the probability of Yes for each of `rows`."""
