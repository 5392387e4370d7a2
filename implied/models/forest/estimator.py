"""The paper's recogniser: a random forest."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

import polars as pl
lazy from sklearn.ensemble import RandomForestClassifier

from implied.features.sets import PAPER
from implied.models.estimator import Arrays, Floats, GoldLabels, RelationEstimator
from implied.models.forest.serialization import predict_forest_probability, serialize_forest
from implied.models.storage.card import Card
lazy from implied.models.pool import Rows

# Above this row count, each tree is fitted on a subsample, which raises AUC on TNE's training file.
_MIN_SUBSAMPLE_SIZE = 10_000


@dataclass(frozen=True, kw_only=True)
class ForestEstimator(RelationEstimator[Floats]):
    """A random forest on the matrix of `columns["paper"]`."""

    columns: dict[str, list[str]] = field(default_factory=lambda: {"paper": PAPER})
    tree_count: int = 200
    min_leaf_size: int = 5
    # The arrays of a loaded forest give the same probabilities as scikit-learn's compiled code.
    forest: RandomForestClassifier | Arrays = field(default_factory=dict, repr=False)

    def build_examples(
        self,
        table: pl.DataFrame,
        word_shards: Iterable[pl.DataFrame] = (),
        link_shards: Iterable[pl.DataFrame] = (),
    ) -> Floats:
        return table.select(self.columns["paper"]).to_numpy()

    def fit(self, examples: Floats, gold: GoldLabels, rows: Rows) -> Self:
        sample_size = max(_MIN_SUBSAMPLE_SIZE, len(rows) // 10)
        forest = RandomForestClassifier(
            self.tree_count,
            min_samples_leaf=self.min_leaf_size,
            max_samples=sample_size if len(rows) > sample_size else None,
            random_state=self.seed % 2**32,
        )
        return replace(self, forest=forest.fit(examples[rows], gold.label[rows]))

    def predict_proba(self, examples: Floats, rows: Rows) -> Floats:
        if isinstance(self.forest, dict):
            return predict_forest_probability(self.forest, examples[rows])
        # The product also handles a forest that was fitted on one class.
        classes = self.forest.classes_.astype(float)
        probabilities: Floats = self.forest.predict_proba(examples[rows]) @ classes
        return probabilities

    def serialize(self) -> tuple[Arrays, Card]:
        arrays = self.forest if isinstance(self.forest, dict) else serialize_forest(self.forest)
        return arrays, {"columns": self.columns}

    @classmethod
    def deserialize(cls, arrays: Arrays, entry: Card) -> Self:
        return cls(columns=entry["columns"], forest=arrays)
