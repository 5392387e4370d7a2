"""Metrics on whole responses, against values worked out by hand."""

import polars as pl
import pytest

from implied.datasets.responses import Response, Span
from implied.evaluation.assessment_summary import score_against_labels, summarize_support
from implied.evaluation.checker_benchmark import compare_with_baselines, sample_texts
from implied.evaluation.responses import suggest_threshold
from implied.models.checker.estimator import get_partition
from implied.workflow.response_inputs import select_unseen


def test_baseline_is_compared_at_the_checkers_false_alarm_rate():
    responses = [Response(text, "x" * 10, True) for text in "ab"]
    responses += [Response(text, "x" * 10, False, [Span(0, 4)]) for text in "cd"]
    scores = {"checker": [0.9, 0.4, 0.1, 0.6], "chunk_nli": [0.03, 0.01, 0.02, 0.001]}
    predictions = pl.DataFrame(
        {
            "configuration": name,
            "item": item,
            "score": score,
            "spans": [{"start": 2, "end": 6, "probability": score}],
        }
        for name in scores
        for item, score in enumerate(scores[name])
    )
    metrics = compare_with_baselines(responses, predictions, 0.5, 50, 0)
    assert metrics["configuration", "auc", "false_alarm_rate", "catch_rate", "span_f1"].rows() == [
        ("checker", 0.75, 0.5, 0.5, 2 * 2 / (8 + 8)),
        ("chunk_nli", 0.75, 0.5, 1.0, 2 * 4 / (12 + 8)),
    ]


def test_sample_keeps_whole_texts():
    responses = [Response(f"{index // 3}", "h", True) for index in range(30)]
    assert len(sample_texts(responses, 4)) == 6
    assert sample_texts(responses, 4) == sample_texts(responses, 10)[:6]


def test_only_the_test_partition_of_training_data_is_evaluated():
    responses = [Response(f"Story {index}", "h", True) for index in range(100)]
    unseen = select_unseen({"bump": responses, "wice": responses})
    assert {get_partition(response.text) for response in unseen["bump"]} == {"test"}
    assert unseen["wice"] == responses


def test_suggested_threshold_separates_the_labels():
    labels, scores = pl.Series([False, False, True, True]), pl.Series([0.1, 0.7, 0.8, 0.9])
    assert suggest_threshold(labels, scores) == pytest.approx(0.75)


def test_support_is_summarized_by_each_repeating_column():
    inputs = pl.DataFrame({"id": range(5), "model": [*"aabbb"], "note": [*"vwxyz"]})
    summary = summarize_support(inputs, pl.Series([True, True, True, False, None]))
    assert summary["column", "value", "pairs", "supported"].rows() == [
        (None, None, 4, 0.75),
        ("model", "a", 2, 1.0),
        ("model", "b", 2, 0.5),
    ]
    assert summary.row(0)[-2:] == pytest.approx((0.3006, 0.9544), abs=1e-4)
    assert summarize_support(inputs, pl.Series([None] * 5, dtype=pl.Boolean)).is_empty()


@pytest.mark.parametrize("labels", [["Yes", "Yes", ""], ["neutral", "Yes", "No"]])
def test_unusable_label_column_is_only_carried(labels):
    inputs = pl.DataFrame({"text": [*"abc"], "label": labels})
    assert score_against_labels(inputs, pl.Series([0.1, 0.2, 0.3]), 0.5, 10, 0) is None
