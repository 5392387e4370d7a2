"""Fact-checking metrics, and the `fact_check` target that publishes them."""

import json

import polars as pl
import pytest

from implied.evaluation.flags import score_flags
from tests.support.workflow import Workspace


@pytest.fixture(scope="module")
def scores():
    """Both configurations get the same probabilities. Relation 1 is hedged; 6 has no label."""
    relations = pl.DataFrame(
        {
            "label": [False, False, True, True, False, True, None],
            "domain": ["news"] * 4 + ["biographies"] * 3,
            "probability": [0.1, 0.7, 0.4, 0.9, 0.3, 0.6, 0.0],
        }
    ).with_row_index("instance")
    relations = relations.with_columns(
        **dict.fromkeys(["pair_id", "group", "doc", "hypothesis_doc"], "instance"),
        **{f"{kind}_entailment": 1.0 for kind in ("relation", "event", "sentence")},
        **dict.fromkeys(["hypothesis_predicate", "predicate_token", "missing_name"], 0),
        file=pl.lit("dev"),
        status=pl.lit("instance"),
        hedged=pl.col("instance") == 1,
    )
    predictions = pl.concat(
        relations.select("instance", "probability", configuration=pl.lit(name), repeat=0)
        for name in ("neural", "nli")
    )
    table = score_flags(predictions, relations.drop("domain", "probability"), relations, 50, 0)
    return table.rows_by_key(["domain", "configuration"], named=True, unique=True)


@pytest.mark.parametrize(
    ("domain", "configuration", "expected"),
    [
        # Unsupported: 0.1, 0.7, 0.3. Supported: 0.4, 0.9, 0.6. Flagged: 0.1, 0.3, 0.4.
        ("all", "nli", (6, 1 / 2, 7 / 9, 2 / 3, 2 / 3)),
        ("news", "nli", (4, 1 / 2, 3 / 4, 1 / 2, 1 / 2)),
        ("biographies", "nli", (2, 1 / 2, 1, 1, 1)),
        # The hedge halves 0.7 to 0.35, which is flagged and is below every supported relation.
        ("all", "neural", (6, 1 / 2, 1, 3 / 4, 1)),
        ("news", "neural", (4, 1 / 2, 1, 2 / 3, 1)),
    ],
)
def test_score_flags_by_hand(scores, domain, configuration, expected):
    columns = ["relations", "unsupported", "auc", "precision", "recall"]
    assert [scores[domain, configuration][name] for name in columns] == pytest.approx(expected)


def make_qasem_record(index):
    """One explicit relation and one instance are supported; an unaligned relation is not."""
    votes_by_span = {"0-2": [0, 0, 0], "3-5": [0, 1, 0], "5-8": [1, 1, 0]}
    source = f"The firm makes a drug . The withdrawal by the firm cost {index} jobs ."
    summary = f"The firm withdrew the drug from a town in {2000 + index} ."
    return {
        "dataset": "cliff" if index < 4 else "factscore",
        "source": source.split(),
        "summary": summary.split(),
        "qas": [
            {"predicate_idx": 2, "answer_idx": span, "annotations": votes}
            for span, votes in votes_by_span.items()
        ],
    }


def test_fact_check_target_scores_every_relation_by_domain(tmp_path, model, tiny_model):
    records = (json.dumps(make_qasem_record(index)) for index in range(6))
    (tmp_path / "dev.jsonl").write_text("\n".join(records))
    workspace = Workspace(tmp_path / "run")
    workspace.configure(
        dataset=str(tmp_path / "dev.jsonl"), labels=None, corpus="none", encoder=str(tiny_model)
    )
    metrics = workspace.run("fact_check", repeats=1).read_table("fact_check/metrics")
    assert metrics.select("domain", "configuration", "relations").rows() == [
        (domain, configuration, relation_count)
        for domain, relation_count in [("all", 18), ("biographies", 6), ("news", 12)]
        for configuration in ("neural", "nli", "nli_calibrated")
    ]
    assert metrics["unsupported"].to_list() == pytest.approx([1 / 3] * 9)
    # Plain NLI gives the three relations of a summary one probability, so it is at chance.
    assert metrics.filter(configuration="nli")["auc"].to_list() == pytest.approx([0.5] * 3)
    # Only the unsupported relation has an argument that the source lacks.
    assert metrics.filter(configuration="neural", domain="all")["auc"].item() > 0.8
