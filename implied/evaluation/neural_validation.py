"""Out-of-fold predictions of the neural recogniser and of plain NLI, on the forests' folds."""

from typing import Any

import numpy as np
import polars as pl
from joblib import Parallel, delayed
from scipy.special import expit

from implied.evaluation.cross_validation import Probabilities, build_prediction_table, fit_split
from implied.evaluation.splits import Split
from implied.models.estimator import GoldLabels, RelationEstimator
from implied.models.neural.meta_classifier import select_meta_classifier
from implied.models.training import Training
from implied.progress import track_progress


def validate_neural(training: Training, splits: list[Split], thread_count: int = 1) -> pl.DataFrame:
    """Pretrain once, on the auxiliary rows that all `splits` share, then fit and test each."""
    with Parallel(n_jobs=thread_count, mmap_mode="c", return_as="generator") as parallel:
        pretrained = training.pretrain(splits[0].train, parallel)
        outputs = parallel(
            delayed(_predict_split)(pretrained, training.examples, training.gold, split)
            for split in splits
        )
        predicted = list(track_progress(outputs, "Neural, by fold", len(splits)))
    return build_prediction_table(training.pool, splits, predicted)


def validate_plain_nli(training: Training, splits: list[Split]) -> pl.DataFrame:
    """Score each relation by its pair's entailment: raw, and calibrated on the training rows."""
    entailment, (label, inner_fold) = training.table["nli"].to_numpy(), training.gold
    predicted = []
    for split in splits:
        raw = calibrated = expit(np.nan_to_num(entailment[split.test]))
        train = split.train[~np.isnan(entailment[split.train])]
        if len(train):
            inputs = entailment[train, None]
            calibrator = select_meta_classifier(inputs, label[train], inner_fold[train], [1])
            calibrated = calibrator.predict_proba(entailment[split.test, None])
        predicted.append({"nli": raw, "nli_calibrated": calibrated})
    return build_prediction_table(training.pool, splits, predicted)


def _predict_split(
    estimator: RelationEstimator[Any], examples: object, gold: GoldLabels, split: Split
) -> Probabilities:
    fitted = fit_split(estimator, examples, gold, split)
    return {"neural": fitted.predict_proba(examples, split.test)}
