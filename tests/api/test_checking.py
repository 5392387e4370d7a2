"""A tiny model with a checker, through Python, `implied check` and the workflow."""

import json
import subprocess

import polars as pl
import pytest

from implied import ImpliedError, Recognizer, train_recognizer
from tests.support.hard_texts import HARD_TEXTS
from tests.support.workflow import IMPLIED, Workspace

ROWS = [
    {
        "text": f"The firm sold {thing}.",
        "hypothesis": f"The **firm** sold {claimed}. It fell.",
        "spans": [[18, 18 + len(claimed)]] * (claimed != thing),
        "label": claimed == thing,
        "system": claimed == "gold",
    }
    for thing in ("mills", "cars", "rice")
    for claimed in (thing, "gold")
]


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory, tiny_model, model):
    directory = tmp_path_factory.mktemp("checker")
    train_recognizer(ROWS, nli_model=tiny_model).save(directory)
    return directory


@pytest.fixture(scope="module")
def recognizer(model_directory):
    return Recognizer(model_directory)


def test_tables_agree_at_every_threshold(recognizer):
    scores = recognizer.assess(ROWS).pairs["score"]
    for threshold in (0, scores.median(), 1):
        recognizer.threshold = threshold
        assessment = recognizer.assess(ROWS)
        pairs, spans = assessment.pairs, assessment.spans
        assert pairs["score"].equals(scores)
        assert set(spans["id"]) == set(pairs.filter(pl.col("score") < threshold)["id"])
        assert set(spans["id"]) == set(pairs.filter(supported=False)["id"])
        for span in spans.to_dicts():
            assert ROWS[span["id"] - 1]["hypothesis"][span["start"] : span["end"]] == span["span"]
        for relation in assessment.relations.filter(status="unsupported").to_dicts():
            assert any(
                start < relation[f"{word}_end"] and relation[f"{word}_start"] < end
                for start, end in spans.filter(id=relation["id"])["start", "end"].rows()
                for word in ("predicate", "argument")
            )
    assert set(assessment.relations["status"]) == {"unsupported"}


def test_markup_passages_and_column_names_do_not_change_the_score(recognizer):
    plain = recognizer.assess([("It sank.\n\nWe left.", "We left it.")]).pairs["score"][0]
    row = {
        "contexts": ["It <b>sank</b>.", "We left."],
        "answer": "<think>No.</think>We *left* it [1].",
    }
    assert recognizer.assess([row]).pairs["score"][0] == pytest.approx(plain, abs=1e-4)
    with_question = recognizer.assess([row | {"question": "Who?"}]).pairs["score"][0]
    assert with_question != pytest.approx(plain, abs=1e-4)


def test_each_pathological_pair_has_a_score_or_an_error(recognizer):
    texts = [text[:600] for text in HARD_TEXTS.values()] + ["\u200b", "<think>A.</think>", "|\n|"]
    pairs = [(text, "It fell.") for text in texts] + [("It fell.", text) for text in texts]
    actual = recognizer.assess(pairs).pairs
    assert (actual["error"].is_null() == actual["score"].is_not_null()).all()
    assert actual["score"].count() > len(texts)


def test_training_needs_both_labels(tiny_model):
    with pytest.raises(ImpliedError, match="3 of 3 are supported"):
        train_recognizer(ROWS[::2], nli_model=tiny_model)


@pytest.mark.parametrize(("threshold", "status"), [("0", 0), ("1", 1), ("7", 2)])
def test_check_command_is_a_gate(model_directory, threshold, status):
    options = ["--model", model_directory, "--threshold", threshold, "--json"]
    process = subprocess.run(
        [*IMPLIED, "check", *options, "-", "The firm fell."],
        input="It sank.",
        capture_output=True,
        text=True,
    )
    assert process.returncode == status, process.stderr
    if status == 2:
        assert (process.stdout, process.stderr[:18]) == ("", "Error: `threshold`")
    else:
        output = json.loads(process.stdout)
        assert list(output) == ["supported", "score", "spans", "relations"]
        assert (output["supported"], bool(output["spans"])) == (status == 0, status == 1)


@pytest.mark.long
def test_workflow_trains_evaluates_and_predicts(model_directory, tmp_path):
    run = Workspace(tmp_path / "run")
    (run.directory / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    run.configure(model=str(model_directory), responses="rows.jsonl", pairs="rows.jsonl", shards=1)
    run.run("train_checker")
    run.configure(model="results/trained_checker", threshold=1)
    run.run("evaluate_checker", "predict")
    card = json.loads((run.directory / "results/trained_checker/model.json").read_text())
    assert [source["responses"] for source in card["checker_trained_on"]] == [6, 6]
    metrics = run.read_table("checker/metrics")
    assert metrics["configuration", "responses", "catch_rate"].rows() == [
        ("checker", 6, 1),
        ("chunk_nli", 6, 1),
    ]
    assert run.read_table("predict/metrics")["auc"][0] == pytest.approx(metrics["auc"][0])
    assert set(run.read_table("predict/summary")["column"]) >= {None, "system"}
    assert set(run.read_table("predict/spans")["id"]) == set(range(1, 7))
    assert '<mark class="span">' in (run.directory / "results/predict/report.html").read_text()
    assert "6 are not supported" in run.output
