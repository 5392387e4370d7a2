"""Out-of-fold predictions of the paper's random forest, for each feature set."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from joblib import Parallel, delayed

from implied.evaluation.splits import Split
from implied.models.estimator import Floats, GoldLabels, RelationEstimator, build_gold_labels
from implied.models.forest.estimator import ForestEstimator
from implied.models.pool import Pool
from implied.progress import track_progress

Probabilities = dict[str, Floats]  # by configuration


def cross_validate(
    pool: Pool,
    splits: list[Split],
    features: pl.DataFrame,
    feature_sets: dict[str, list[str]],
    forest: ForestEstimator,
    thread_count: int = 1,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return two tables of `configuration`, `repeat`, `fold`, `instance` and `probability`.

    The first has each feature set, and `majority`, on the same folds. In the second,
    `configuration` names a feature of `paper` whose test values were permuted.
    """
    forests = {
        name: replace(forest, columns={"paper": names}) for name, names in feature_sets.items()
    }
    inputs = {name: (model, model.build_examples(features)) for name, model in forests.items()}
    gold = build_gold_labels(pool.label, pool.group, forest.seed)
    jobs = (delayed(_predict_split)(inputs, gold, split) for split in splits)
    outputs = Parallel(n_jobs=thread_count, return_as="generator")(jobs)
    predicted, permuted = zip(
        *track_progress(outputs, "Forests, by fold", len(splits)), strict=True
    )
    # As in the paper, this is the majority class of the whole data set.
    majority = float(2 * pool.primary["label"].sum() >= pool.primary["label"].count())
    for split, probabilities in zip(splits, predicted, strict=True):
        probabilities["majority"] = np.full(len(split.test), majority)
    return (
        build_prediction_table(pool, splits, predicted),
        build_prediction_table(pool, splits, permuted),
    )


def fit_split(
    estimator: RelationEstimator[Any], examples: object, gold: GoldLabels, split: Split
) -> RelationEstimator[Any]:
    """Fit `estimator` on the training rows of `split`, with the split's seed."""
    return replace(estimator, seed=split.seed).fit(examples, gold, split.train)


def build_prediction_table(
    pool: Pool, splits: list[Split], probabilities: Iterable[Probabilities]
) -> pl.DataFrame:
    """Return a row for each test row and configuration. `probabilities` has an item per split."""
    tables = [
        pl.select(
            repeat=split.repeat,
            fold=split.fold,
            instance=pool.primary["instance"].gather(split.test),
            configuration=pl.lit(name),
            probability=pl.Series(values),
        )
        for split, by_configuration in zip(splits, probabilities, strict=True)
        for name, values in by_configuration.items()
    ]
    return pl.concat(tables or [pl.DataFrame()])


def _predict_split(
    inputs: dict[str, tuple[ForestEstimator, Floats]], gold: GoldLabels, split: Split
) -> tuple[Probabilities, Probabilities]:
    predicted, permuted = {}, {}
    for name, (forest, matrix) in inputs.items():
        fitted = fit_split(forest, matrix, gold, split)
        predicted[name] = fitted.predict_proba(matrix, split.test)
        if name == "paper":
            permuted = _predict_permuted(fitted, matrix[split.test])
    return predicted, permuted


def _predict_permuted(forest: RelationEstimator[Floats], features: Floats) -> Probabilities:
    """Return the probabilities after permuting each feature in turn."""
    random = np.random.default_rng(forest.seed)
    copies = np.repeat(features[None], features.shape[1], axis=0)
    for column, copy in enumerate(copies):
        random.shuffle(copy[:, column])
    stacked = copies.reshape(-1, features.shape[1])
    probabilities = forest.predict_proba(stacked, np.arange(len(stacked)))
    return dict(zip(forest.columns["paper"], probabilities.reshape(len(copies), -1), strict=True))
