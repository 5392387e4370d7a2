"""The `neural` recogniser: an ensemble of pair scorers, stacked under meta-classifiers.

Each pair scorer is trained without one inner fold of the groups, so every training instance has
an out-of-fold score. The meta-classifiers are fitted on those scores, which calibrates them. At
prediction time they get the mean score of the ensemble.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from typing import Self

import numpy as np
import polars as pl
lazy from joblib import Parallel, delayed

from implied.features.sets import PAPER
from implied.models.estimator import (
    INNER_FOLD_COUNT,
    Arrays,
    Floats,
    GoldLabels,
    RelationEstimator,
)
from implied.models.neural.context_features import CONTEXT_FEATURES
from implied.models.neural.examples import Examples, build_examples
from implied.models.neural.hypothesis_features import HYPOTHESIS_FEATURES
from implied.models.neural.meta_classifier import MetaClassifier, select_meta_classifier
from implied.models.neural.pair_scorer import PairScorer, deserialize_scorer, train_scorer
from implied.models.storage.card import Card
lazy from implied.models.pool import Rows

_MAX_META_CLASSIFIER_ROWS = 30_000
_COLUMNS = {"paper": PAPER, "context": CONTEXT_FEATURES, "hypothesis": HYPOTHESIS_FEATURES}
_TEXT_ONLY, _WITH_HYPOTHESIS = "alone", "with_hypothesis"  # prefixes of the stored arrays


@dataclass(frozen=True, kw_only=True)
class NeuralEstimator(RelationEstimator[Examples]):
    """It has a meta-classifier for relations with a Hypothesis only if it was trained on some."""

    columns: dict[str, list[str]] = field(default_factory=_COLUMNS.copy)
    pretraining_rows: Rows = field(default_factory=lambda: np.zeros(0, np.int64), repr=False)
    pretrained_scorers: tuple[PairScorer | None, ...] = (None,) * INNER_FOLD_COUNT
    scorers: tuple[PairScorer, ...] = ()
    meta_classifiers: dict[str, MetaClassifier] = field(default_factory=dict)

    def build_examples(
        self,
        table: pl.DataFrame,
        word_shards: Iterable[pl.DataFrame] = (),
        link_shards: Iterable[pl.DataFrame] = (),
    ) -> Examples:
        return build_examples(table, self.columns, word_shards, link_shards)

    def pretrain(
        self, examples: Examples, gold: GoldLabels, rows: Rows, parallel: Parallel
    ) -> Self:
        # joblib restarts a worker that grows by 300 MB after its first task. That task must not be
        # empty, or the modules that PyTorch loads for training count as a leak.
        if not len(rows):
            return self
        train = delayed(self._train_inner_fold)
        scorers = parallel(train(examples, gold, rows, fold) for fold in range(INNER_FOLD_COUNT))
        return replace(self, pretraining_rows=rows, pretrained_scorers=tuple(scorers))

    def fit(self, examples: Examples, gold: GoldLabels, rows: Rows) -> Self:
        rows = np.setdiff1d(rows, self.pretraining_rows)
        scorers = [
            self._train_inner_fold(examples, gold, rows, fold) for fold in range(INNER_FOLD_COUNT)
        ]
        random = np.random.default_rng(self.seed)
        all_rows = np.concatenate(list(map(random.permutation, (rows, self.pretraining_rows))))
        has_hypothesis = examples.has_hypothesis(all_rows)
        is_text_only = examples.is_instance[all_rows] if has_hypothesis.all() else ~has_hypothesis
        masks = {_TEXT_ONLY: is_text_only}
        if has_hypothesis.any():
            masks[_WITH_HYPOTHESIS] = has_hypothesis
        meta_classifiers = {
            name: _fit_meta_classifier(examples, gold, all_rows[mask], scorers, name)
            for name, mask in masks.items()
        }
        return replace(
            self, scorers=tuple(filter(None, scorers)), meta_classifiers=meta_classifiers
        )

    def predict_proba(self, examples: Examples, rows: Rows) -> Floats:
        scores, is_instance = np.full(len(rows), np.nan), examples.is_instance[rows]
        if self.scorers:
            scores[is_instance] = np.mean(
                [s.predict_log_odds(examples.encoded, rows[is_instance]) for s in self.scorers], 0
            )
        probabilities = {
            name: model.predict_proba(examples.stack_inputs(rows, scores, name == _WITH_HYPOTHESIS))
            for name, model in self.meta_classifiers.items()
        }
        text_only = probabilities[_TEXT_ONLY]
        with_hypothesis = probabilities.get(_WITH_HYPOTHESIS, text_only)
        return np.where(examples.has_hypothesis(rows), with_hypothesis, text_only)

    def serialize(self) -> tuple[Arrays, Card]:
        arrays = {
            f"scorer{index}.{name}": values.numpy()
            for index, scorer in enumerate(self.scorers)
            for name, values in scorer.state_dict().items()
        }
        for prefix, model in self.meta_classifiers.items():
            arrays |= {f"{prefix}.{name}": np.atleast_1d(x) for name, x in vars(model).items()}
        reads_hypotheses = _WITH_HYPOTHESIS in self.meta_classifiers
        return arrays, {"hypotheses": reads_hypotheses, "columns": self.columns}

    @classmethod
    def deserialize(cls, arrays: Arrays, entry: Card) -> Self:
        states = takewhile(len, (_select_arrays(arrays, f"scorer{index}") for index in count()))
        meta_classifiers = {
            prefix: MetaClassifier(state["mean"], state["weights"], state["intercept"].item())
            for prefix in (_TEXT_ONLY, _WITH_HYPOTHESIS)
            if (state := _select_arrays(arrays, prefix))
        }
        scorers = tuple(map(deserialize_scorer, states))
        return cls(columns=entry["columns"], scorers=scorers, meta_classifiers=meta_classifiers)

    def _train_inner_fold(
        self, examples: Examples, gold: GoldLabels, rows: Rows, fold: int
    ) -> PairScorer | None:
        rows = rows[(gold.inner_fold[rows] != fold) & examples.is_instance[rows]]
        pretrained = self.pretrained_scorers[fold]
        return train_scorer(examples.encoded, gold.label, rows, self.seed + fold, pretrained)


def _fit_meta_classifier(
    examples: Examples, gold: GoldLabels, rows: Rows, scorers: list[PairScorer | None], name: str
) -> MetaClassifier:
    rows = np.sort(rows[:_MAX_META_CLASSIFIER_ROWS])
    scores = np.full(len(rows), np.nan)
    for fold, scorer in enumerate(scorers):
        if scorer is not None:
            is_held_out = (gold.inner_fold[rows] == fold) & examples.is_instance[rows]
            scores[is_held_out] = scorer.predict_log_odds(examples.encoded, rows[is_held_out])
    inputs = examples.stack_inputs(rows, scores, name == _WITH_HYPOTHESIS)
    widths = [inputs.shape[1] - examples.paper.shape[1], inputs.shape[1]]
    return select_meta_classifier(inputs, gold.label[rows], gold.inner_fold[rows], widths)


def _select_arrays(arrays: Arrays, prefix: str) -> Arrays:
    return {
        name.removeprefix(f"{prefix}."): values
        for name, values in arrays.items()
        if name.startswith(f"{prefix}.")
    }
