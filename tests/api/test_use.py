"""The `train`, `predict` and `discover` targets and `Recognizer`, with a tiny random encoder."""

import json
import shutil
import subprocess
import sys
import uuid
from types import SimpleNamespace

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from implied import Recognizer
from implied.api import discovery
from implied.api.pairs import read_pairs
from implied.errors import ImpliedError
from implied.workflow.job_scoring import make_scoring
from tests.support.browser import inspect_page, needs_chromium
from tests.support.hard_texts import HARD_TEXTS
from tests.support.workflow import Workspace

TEXT = "😀 The firm makes a drug.\nThe withdrawal hurt its <b>shares</b>."
PAIRS = pl.DataFrame(
    {
        "id": ["007", "NA", "empty", "=1"],
        "text": [TEXT, TEXT, " ", "The bank sold a mill."],
        "hypothesis": [
            "The firm withdrew the drug.",
            "It is safe. Bad news!",
            "A.",
            "They also sold it.",
        ],
        "Status": [*"abcd"],
        "score": [*"1234"],
    }
)
DOCUMENTS = [{"id": "b", "text": TEXT}, {"id": "a", "text": TEXT}, {"id": "c", "text": "Hello."}]


@pytest.fixture(scope="module")
def run(tmp_path_factory, model, tiny_model):
    run = Workspace(tmp_path_factory.mktemp("use") / "a run")
    run.configure(encoder=str(tiny_model))
    run.run("train")
    PAIRS.write_csv(run.directory / "pairs.csv")
    pl.DataFrame(DOCUMENTS).write_ndjson(run.directory / "documents.jsonl")
    run.configure(model="results/model", pairs="pairs.csv", documents="documents.jsonl", shards=12)
    return run.run("predict", "discover")


@pytest.fixture(scope="module")
def recognizer(run):
    return Recognizer(run.directory / "results/model")


def read_result(run, name):
    path = run.directory / f"results/{name}.tsv"
    return pl.read_csv(path, separator="\t", schema_overrides={"id": pl.String})


def test_every_claim_gets_a_row_with_spans_in_the_users_text(recognizer):
    relations, pairs = recognizer.assess(PAIRS)
    assert relations.select("id", "predicate", "argument", "role", "aligned").rows() == [
        ("007", "withdrew", "firm", "subject", True),
        ("007", "withdrew", "drug", "object", True),
        ("NA", "safe", "It", "subject", False),
        ("NA", "news", None, "sentence", False),
        ("=1", "sold", "They", "subject", False),
        ("=1", "sold", "it", "object", False),
    ]
    drug = relations.row(1, named=True)
    assert TEXT[drug["text_predicate_start"] : drug["text_predicate_end"]] == "withdrawal"
    assert TEXT[drug["text_argument_start"] : drug["text_argument_end"]] == "drug"
    assert (drug["argument_start"], drug["argument_end"]) == (22, 26)
    assert drug["evidence"] == "😀 The firm makes a drug. The withdrawal hurt its shares."
    assert relations["probability"].is_between(0, 1).all()
    assert pairs["score"][0] == relations["probability"][:2].min()
    assert pairs.select("id", "error", "unchecked", "Status", "input_score").rows() == [
        ("007", None, None, "a", "1"),
        ("NA", None, None, "b", "2"),
        ("empty", "`text` is empty.", None, "c", "3"),
        ("=1", None, "also", "d", "4"),
    ]
    with pytest.raises(ImpliedError, match="Pair empty: `text` is empty"):
        recognizer.predict(PAIRS)


def test_the_threshold_sets_the_status(run):
    pair = [("The bank sold a mill. It owns a farm.", "The bank sold a farm.")]
    for threshold, statuses in [(0, ["explicit", "implied"]), (1, ["unsupported"] * 2)]:
        actual = Recognizer(run.directory / "results/model", threshold=threshold).predict(pair)
        assert actual["status"].to_list() == statuses


def test_hypothesis_equal_to_text_is_explicit(run):
    text = "The train arrived late because it was old."
    actual = Recognizer(run.directory / "results/model", threshold=0).predict([(text, text)])
    assert actual["status"].to_list() == ["explicit"] * 4


def test_annotated_spans_select_one_relation(recognizer):
    def spans(prefix, *edges):
        names = ["predicate_start", "predicate_end", "argument_start", "argument_end"]
        return {prefix + name: edge for name, edge in zip(names, edges, strict=True)}

    text = "The firm makes a drug. The withdrawal hurt."
    relations, pairs = recognizer.assess(
        [
            {"text": text, **spans("", 27, 37, 15, 21)},
            {
                "text": text,
                "hypothesis": "It withdrew a drug.",
                **spans("hypothesis_", 3, 11, 12, 18),
            },
            {"text": text, **spans("", 27, 37, 23, 37)},
            {"text": text, **spans("", 27, 37, 15, 99)},
        ]
    )
    assert relations.select("id", "predicate", "argument", "text_argument_start").rows() == [
        (1, "withdrawal", "drug", 17),
        (2, "withdrew", "drug", 17),
    ]
    assert "different head words" in pairs["error"][2]
    assert "15 to 99" in pairs["error"][3]


def test_empty_input_keeps_the_schema(recognizer):
    full = recognizer.assess(PAIRS.select("text", "hypothesis"))
    for pairs in ([], [("", "")], [("\u200b", "\u200b")], [("\u200b", "It fell.")]):
        actual = recognizer.assess(pairs)
        assert len(actual.pairs) == len(pairs)
        assert actual.relations.columns == full.relations.columns
        assert (actual.pairs["error"].is_null() == actual.pairs["score"].is_not_null()).all()
    assert recognizer.discover([]).is_empty()
    assert recognizer.discover(["", "Hello."]).is_empty()


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (("A text.", "A claim."), "item 1 must be a dict, or text and hypothesis"),
        ([("A text.", ["A claim."])], "must be one string"),
        ([{"text": "A text."}], "no column `hypothesis`"),
        ([{"id": 1, "text": "A.", "hypothesis": "B."}] * 2, "two rows have the id '1'"),
    ],
)
def test_invalid_pairs_are_an_error(recognizer, pairs, message):
    with pytest.raises(ImpliedError, match=message):
        recognizer.predict(pairs)


def test_arbitrary_python_values_are_carried(recognizer):
    pair = {"text": "It sank.", "hypothesis": "It sank.", "predicate_start": float("nan")}
    rows = [
        pair | {"id": uuid.UUID(int=1), "meta": {}, 3: [1]},
        pair | {"id": uuid.UUID(int=2), "meta": {}, 3: "a", "hypothesis": float("nan")},
    ]
    pairs = recognizer.assess(rows).pairs
    assert pairs.select("error", "meta", "3").rows() == [
        (None, "{}", "[1]"),
        ("`hypothesis` is empty.", "{}", "a"),
    ]
    assert set(recognizer.discover([{"doc_id": "x", "text": TEXT}])["doc_id"]) == {"x"}


def test_list_items_are_scored_separately(recognizer):
    listed = "Summary:\n1. The bank sold a mill\n2. The firm closed early"
    actual = recognizer.predict([(TEXT, listed)])
    assert actual["argument"].to_list() == ["bank", "mill", "firm", "early"]
    assert actual["argument_start"][2] == listed.index("firm")


def test_pairs_in_each_format(tmp_path):
    table = PAIRS.rename({"text": "Text "})
    table.write_csv(tmp_path / "a.csv", separator=";", include_bom=True)
    table.write_ndjson(tmp_path / "a.jsonl")
    table.write_parquet(tmp_path / "a.parquet")
    for name in ("a.csv", "a.jsonl", "a.parquet"):
        assert_frame_equal(read_pairs(tmp_path / name), PAIRS)


def test_discover_offers_each_entity_that_has_no_link(recognizer):
    actual = recognizer.discover(
        ["The firm makes a drug. The withdrawal of the drug hurt the town."]
    )
    offered = actual.group_by("predicate").agg(pl.col("argument").sort())
    assert dict(offered.rows()) == {
        "makes": ["town", "withdrawal"],
        "withdrawal": ["firm", "town"],
        "hurt": ["drug", "firm"],
    }
    assert actual.select((pl.col("probability").diff() <= 0).all().over("predicate").all()).item()
    assert recognizer.discover([TEXT], top=1)["rank"].to_list() == [1, 1, 1]


def test_long_document_is_searched_in_windows_to_its_end(recognizer, monkeypatch):
    text = " ".join(f"We sold mill{n}. The withdrawal ruined the town{n}." for n in range(40))
    whole = recognizer.discover([text], top=1000)
    monkeypatch.setattr(discovery, "_WINDOW_SIZE", 100)
    parts = recognizer.discover([text], top=1000)
    columns = ["predicate", "predicate_start", "argument", "argument_start"]
    towns = [t.filter(pl.col("argument").str.starts_with("town"))[columns] for t in (whole, parts)]
    assert parts["predicate_start"].max() == text.rindex("ruined")
    assert len(towns[0]) > 40
    assert_frame_equal(*towns, check_row_order=False)


def test_pathological_texts_give_relations_and_arguments(recognizer):
    texts = list(HARD_TEXTS.values())
    actual = recognizer.assess([(text, "The firm sold a mill.") for text in texts])
    assert actual.pairs["relations"].to_list() == [2] * len(texts)
    documents = [{"id": name, "text": f"{text}\n\n{TEXT}"} for name, text in HARD_TEXTS.items()]
    withdrawals = recognizer.discover(documents, top=1).filter(predicate="withdrawal")
    assert withdrawals["doc_id"].to_list() == list(HARD_TEXTS)
    assert recognizer.discover([HARD_TEXTS["no words"], HARD_TEXTS["no relations"]]).is_empty()


def test_the_workflow_and_python_agree(run, recognizer):
    expected = recognizer.assess(PAIRS).relations.with_columns(pl.col("id").replace("=1", "'=1"))
    actual = read_result(run, "predict/relations")
    assert_frame_equal(
        actual.drop("score"), expected.drop("score"), check_dtypes=False, abs_tol=1e-5
    )
    assert read_result(run, "predict/pairs")["id"].to_list() == ["007", "NA", "empty", "'=1"]
    actual = read_result(run, "discover/relations")
    assert_frame_equal(actual, recognizer.discover(DOCUMENTS), check_dtypes=False, abs_tol=1e-5)
    assert actual["doc_id"].unique(maintain_order=True).to_list() == ["b", "a"]
    assert "predict: 4 pairs" in run.output


def test_default_parser_is_refused_for_model_trained_with_another(run, tmp_path):
    directory = shutil.copytree(run.directory / "results/model", tmp_path / "model")
    card = json.loads((directory / "model.json").read_text())
    assert (card["parser"], card["parser_model"]) == ("spacy", "en_core_web_sm")
    (directory / "model.json").write_text(json.dumps(card | {"parser_model": "en_core_web_md"}))
    settings = {"model": directory, "spacy_model": "en_core_web_sm"}
    with pytest.raises(ImpliedError, match="Set parser=spacy spacy_model=en_core_web_md"):
        make_scoring(SimpleNamespace(params=SimpleNamespace(settings=settings)))


@needs_chromium
def test_the_pages_mark_the_words_and_filter(run, neural_run):
    page = run.directory / "results/predict/report.html"
    assert inspect_page(page)["count"] == "6 of 6 rows"
    actual = inspect_page(page, search="FIRM WITHDREW", role="object")
    assert actual["count"] == "1 of 6 rows"
    assert actual["marks"] == ["withdrew", "drug", "drug", "withdrawal"]
    assert "<b>shares</b>" in actual["text"]
    assert "withdrawal" in inspect_page(run.directory / "results/discover/report.html")["marks"]
    assert (
        inspect_page(neural_run.directory / "results/report.html", label="Yes")["count"]
        == "7 of 12 rows"
    )


def test_check_command_prints_result_and_imports_lazily(run):
    command = [sys.executable, "-X", "importtime", "-c", "from implied.cli import main; main()"]
    options = ["--model", run.directory / "results/model", "--threshold", "1"]
    check_result = subprocess.run(
        [*command, "check", *options, TEXT, "They also sold it."], capture_output=True, text=True
    )
    assert check_result.stdout.startswith("Not supported: 0.")
    assert check_result.returncode == 1
    assert "sold -> it (object)" in check_result.stdout
    assert "Not checked: also" in check_result.stdout
    assert "snakemake" not in check_result.stderr
    help_result = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    for library in ("torch", "transformers", "spacy", "polars"):
        assert f" {library}." in check_result.stderr
        assert library not in help_result.stderr


@pytest.mark.long
def test_a_rerun_computes_only_new_pairs(run, tmp_path):
    new = {"id": "x", "text": TEXT, "hypothesis": "It sank.", "Status": "", "score": ""}
    pl.concat([PAIRS, pl.DataFrame(new)]).write_csv(run.directory / "more.csv")
    elsewhere = {"results": tmp_path, "pairs": "more.csv"}
    assert run.run("predict", shards=2, results=tmp_path).parsed + run.computed == 0
    assert (run.run("predict", **elsewhere).parsed, run.computed) == (1, 1)
    assert run.run("predict", threshold=0.9, **elsewhere).rules == {"predict"}
    assert "by itself" in run.run("train", "predict", succeeds=False).output


@pytest.mark.long
def test_the_papers_recogniser_can_be_trained_and_used(tmp_path, model):
    run = Workspace(tmp_path / "run").run("train")
    pair = [
        (
            "The firm makes a drug. The withdrawal hurt.",
            "The firm makes a drug. It withdrew the drug.",
        )
    ]
    actual = Recognizer(run.directory / "results/model").predict(pair)["probability"]
    assert actual[:3].to_list() == [1, 1, 0]
    assert 0 < actual[3] < 1
