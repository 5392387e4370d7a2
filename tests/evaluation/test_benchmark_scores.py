"""The scorers of RTE-6 topics and of coreference clusters."""

import polars as pl
import pytest

from implied.evaluation.challenge import build_answer_file, score_topics
from implied.evaluation.coreference import score_clusters
from implied.evaluation.entailment import score_entailment


def test_topic_scores_match_manual_values():
    """Topic A: 1 of 1 found, with 2 wrong answers. Topic B: 1 of 4 found, with none wrong."""
    predictions = pl.DataFrame(
        {
            "topic": list("AAAABBBBB"),
            "h_id": list("111233334"),
            "s_id": [*"12311234", None],
            "entailed": [True, False, False, False, True, True, True, True, None],
            "probability": [0.9, 0.8, 0.6, 0.1, 0.7, 0.2, 0.2, 0.0, 0.0],
        }
    ).with_columns(configuration=pl.lit("explicit_only"), group="topic", doc_id=pl.lit("d"))
    micro = score_entailment(predictions, 100, 0).select("recall", "precision", "f1")
    assert micro.row(0) == pytest.approx((2 / 5, 2 / 4, 4 / 9))
    by_topic = score_topics(predictions).select("recall", "precision", "f1").rows()
    assert by_topic == [pytest.approx((1, 1 / 3, 1 / 2)), pytest.approx((1 / 4, 1, 2 / 5))]
    answers = build_answer_file(predictions).getroot()
    sentence_ids = {h.get("h_id"): [text.get("s_id") for text in h] for h in answers.iter("H")}
    assert sentence_ids == {"1": ["1", "2", "3"], "2": [], "3": ["1"], "4": []}


def test_cluster_metrics_match_manual_values():
    """Gold is {a b c} {d e}; found is {a b} {c d e}. The second document has one mention."""
    mentions = pl.DataFrame({"doc": [*"111112"], "gold": [*"xxxyyx"], "predicted": [*"ppqqqp"]})
    scores = score_clusters(mentions).select("precision", "recall").rows()
    cubed = (2 / 3 + 2 / 3 + 1 / 3 + 1 + 1 + 1) / 6
    assert scores == [pytest.approx((value, value)) for value in (2 / 3, cubed, 2 / 4)]
    merged = score_clusters(mentions.with_columns(predicted=0)).select("precision", "recall")
    assert merged.row(2) == pytest.approx((4 / 10, 1))
