"""The neural estimator, on synthetic encodings."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from implied.evaluation.neural_validation import validate_neural
from implied.evaluation.splits import CrossValidationConfig, iterate_splits
from implied.models.estimator import build_gold_labels
from implied.models.neural.adjustment import adjust_relation_probability
from implied.models.neural.estimator import NeuralEstimator
from implied.models.neural.examples import Examples
from implied.models.neural.pair_scorer import EncodedInstances
from implied.models.pool import Pool
from implied.models.training import Training

ROW_COUNT = 4000
ROWS = np.arange(ROW_COUNT)
GROUP = ROWS // 10


def make_examples(label=None):
    """The log-odds are one attention weight, plus one Hypothesis feature that odd groups have."""
    random = np.random.default_rng(0)
    attention = random.normal(size=(ROW_COUNT, 4)).astype(np.float16)
    hypothesis = np.where(GROUP[:, None] % 2, random.normal(size=(ROW_COUNT, 2)), np.nan)
    probability = expit(2.0 * attention[:, 0] + 2 * np.nan_to_num(hypothesis[:, 0]) - 1)
    words = random.normal(size=(ROW_COUNT // 10, 32)).astype(np.float16)
    encoded = EncodedInstances(
        words, attention, GROUP, GROUP, ROWS, GROUP, np.zeros((ROW_COUNT, 1), np.float32)
    )
    label = random.random(ROW_COUNT) < probability if label is None else label
    examples = Examples(encoded, np.ones(ROW_COUNT, bool), hypothesis, np.zeros((ROW_COUNT, 1)))
    return examples, build_gold_labels(label, GROUP, 0), probability


def test_probabilities_are_near_true_ones_and_survive_saving(tmp_path):
    examples, gold, expected = make_examples()
    estimator, test = NeuralEstimator().fit(examples, gold, ROWS[:3000]), ROWS[3000:]
    actual = estimator.predict_proba(examples, test)
    for has_hypothesis in (0, 1):
        assert np.abs(actual - expected[test])[GROUP[test] % 2 == has_hypothesis].mean() < 0.07
    path = tmp_path / "weights.safetensors"
    loaded = NeuralEstimator.load(path, estimator.save(path))
    assert loaded.predict_proba(examples, test).tolist() == actual.tolist()


def test_random_group_labels_give_held_out_probabilities_near_half():
    """Each group has its own word vectors, so a scorer can memorize its label."""
    examples, gold, _ = make_examples(np.random.default_rng(1).random(ROW_COUNT // 10)[GROUP] < 0.5)
    estimator = NeuralEstimator().fit(examples, gold, ROWS[:3000])
    assert np.abs(estimator.predict_proba(examples, ROWS[3000:]) - 0.5).max() < 0.25


def test_one_group_of_one_class_gives_smoothed_probabilities():
    examples, gold, _ = make_examples(np.ones(ROW_COUNT, bool))
    estimator = NeuralEstimator().fit(examples, gold, ROWS[:10])
    assert estimator.predict_proba(examples, ROWS[10:30]) == pytest.approx(11 / 12, abs=0.1)


def test_fold_predictions_do_not_depend_on_test_labels():
    examples, gold, _ = make_examples()
    table = pl.DataFrame({"instance": ROWS, "group": GROUP, "label": gold.label})
    pairs = pl.DataFrame({"group": GROUP, "text": GROUP.astype(str), "hypothesis": None})
    pairs = pairs.cast({"hypothesis": pl.String})
    pool = Pool([table[:500], table[500:]], [pairs[:500], pairs[450:]])
    split = next(iterate_splits(pool, CrossValidationConfig(2, 1, True, 0)))
    training = Training(SimpleNamespace(build_examples=lambda *_: examples, seed=0), pool, table)
    training.estimator, training.gold = NeuralEstimator(), gold
    expected = validate_neural(training, [split])
    assert roc_auc_score(gold.label[split.test], expected["probability"]) > 0.8
    gold.label[split.test] ^= True
    assert validate_neural(training, [split]).equals(expected)


def test_adjustment_rejects_event_whose_arguments_hold_only_separately():
    """Predicate 1 fails only as a whole. Predicate 2 fails because of its second argument."""
    table = pl.DataFrame(
        {
            "hypothesis_predicate": [1, 1, 2, 2, 3],
            "relation_entailment": [5, 5, 5, -5, None],
            "event_entailment": [-5, -5, -5, -5, None],
        }
    ).with_columns(doc=0, hypothesis_doc=0, probability=pl.Series([0.9, 0.9, 0.9, 0.1, 0.9]))
    table = table.with_columns(
        predicate_token=0,
        hedged=False,
        missing_name=0,
        sentence_entailment=-5,
        status=pl.lit("explicit"),
    )
    adjusted = table.select(adjust_relation_probability(pl.col("probability"))).to_series()
    assert (adjusted >= 0.5).to_list() == [False, False, True, False, True]
