"""Workflow runs on a user's table, on RTE-6 topics, and on a corpus with malformed documents."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import polars as pl
import pytest

from scripts import ingest_documents
from tests.support.data_files import (
    write_file,
)
from tests.support.workflow import ROOT, Workspace

EXAMPLE = ROOT / "resources/rte6-example"


CASES = [
    (" The firm makes a new drug. The withdrawal hurt it.", "withdrawal", "a new drug", "Yes"),
    ("The bank owns a mill. A farmer sold a tractor.", "sold", "mill", "No"),
    ("The minister of trade said that she resigned.", "resigned", "The minister of trade", "Yes"),
    ("The mayor spoke after the resignation of the judge.", "resignation", "mayor", "No"),
    ("The boiler was old. The explosion destroyed it.", "explosion", "boiler", "Yes"),
    ("The driver saw the explosion of a tank.", "explosion", "driver", ""),
]


def make_marked_table():
    rows = []
    for text, predicate, argument, label in CASES:
        row = {"text": text, "label": label}
        for name, words in [("predicate", predicate), ("argument", argument)]:
            row[f"{name}_start"] = text.index(words)
            row[f"{name}_end"] = text.index(words) + len(words)
        rows.append(row)
    rows[0] |= {"hypothesis": "Zorb was withdrawn."}
    rows[0] |= {"hypothesis_argument_start": 0, "hypothesis_argument_end": 4}
    return pl.DataFrame(rows)


def test_marked_table_workflow(tmp_path, model):
    run = Workspace(tmp_path / "run")
    run.configure(dataset="mine.csv", labels=None)
    make_marked_table().write_csv(run.directory / "mine.csv")
    run.run()
    instances = run.read_table("instances/instances")
    assert instances.select("predicate", "argument").rows()[:3] == [
        ("withdraw", "drug"),
        ("sell", "mill"),
        ("resign", "minister"),
    ]
    assert instances["hypothesis"].to_list()[:2] == ["{Zorb} was withdrawn.", None]
    assert run.read_table("features/features")["named_entity_mismatch"].null_count() == 5
    assert run.read_table("cv/metrics").select("instances", "accuracy").row(2) == (5, 0.6)

    make_marked_table().with_columns(pl.col("label").replace("", "Yes")).write_csv(
        run.directory / "mine.csv"
    )
    assert run.run("cv").rules == {"attach_labels", "cross_validate", "cv"}
    assert run.read_table("cv/metrics")["instances"][0] == 6


def test_ingest_documents_lists_skipped_entries(tmp_path):
    for name, content in {"a.txt": "A.", "b.txt": " ", "c.docx": "", "d.txt": b"\xe9"}.items():
        write_file(tmp_path / "in" / name, content)
    settings = {"documents": [str(tmp_path / "in")], "encodings": {}, "max_skipped": 0.5}
    output = {"listing": tmp_path / "l", "skipped": tmp_path / "s", "shards": [tmp_path / "0"]}
    job = SimpleNamespace(
        params=SimpleNamespace(settings=settings), output=SimpleNamespace(**output)
    )
    ingest_documents.main(job)
    skipped = json.loads(output["skipped"].read_text())
    assert [(Path(location).name, kind) for location, kind, _ in skipped] == [
        ("b.txt", "empty"),
        ("c.docx", "of another kind"),
        ("d.txt", "malformed"),
    ]


def test_workflow_reports_skipped_entries_under_special_character_paths(tmp_path, model):
    run = Workspace(tmp_path / "a {b} $c \xe9 'd';")
    results = run.directory / '{e} `f` "g" [h]'
    run.configure(results=results.name, shards=1, max_skipped=0.2)
    write_file(run.directory / "data/corpus/{i}.txt", b"The caf\xe9 sold a mill.")
    write_file(run.directory / "data/corpus/j.pdf", "%PDF")
    run.run("corpus", cores=1)
    assert "corpus: skipped 1 of another kind, 1 malformed;" in run.output
    assert f"The results are in {results}" in run.output
    assert "{i}.txt\tmalformed\t" in (results / "corpus/skipped.tsv").read_text()
    assert str(tmp_path) not in (results / "corpus/skipped.tsv").read_text()
    assert "malformed documents skipped\t1" in (results / "corpus/summary.tsv").read_text()

    assert run.run("corpus", cores=1, encoding="cp1252").parsed == 1
    assert "malformed" not in (results / "corpus/skipped.tsv").read_text()

    run.run("corpus", cores=1, max_skipped=0, succeeds=False)
    assert run.output.count("{i}.txt is not utf-8 text") == 1
    assert "Traceback" not in run.output


@pytest.fixture(scope="module")
def run(tmp_path_factory, model):
    workspace = Workspace(tmp_path_factory.mktemp("rte6") / "run")
    shutil.copytree(EXAMPLE, workspace.directory / "rte6")
    workspace.configure(dataset="rte6", labels=None)
    workspace.configure(train_on="data/pairs", train_labels="data/labels.tsv")
    return workspace


def test_rte6_workflow_without_labels(run):
    run.run()
    assert run.parsed == 4 + 22 + 12 + 18  # the corpus, the training set, stories, Hypotheses
    instances = run.read_table("instances/instances").filter(file="D0001", pair_id="1/D0001_1/2")
    assert instances["argument"].to_list() == ["veltra", "somnex"]
    assert "The [withdrawal] hurt" in instances["text"][1]
    assert (
        "1/D0001_1/1" not in run.read_table("instances/instances")["pair_id"]
    )  # no predicate there
    metrics = run.read_table("rte/metrics")
    assert metrics["configuration"].to_list() == [
        "explicit_only",
        "algorithm",
        "lexical_only",
        "all_yes",
    ]
    assert "reference_labels is left out" in metrics["note"][0]
    assert metrics["rte6_median_f1"][0] == 0.3614
    # Of the 9 entailing test sentences, 8 are among the 71 candidates.
    assert metrics.select("recall", "precision").row(3) == pytest.approx((8 / 9, 8 / 71), abs=1e-6)
    topics = run.read_table("rte/topics").filter(configuration="algorithm")
    assert topics["correct"].sum() / topics["gold"].sum() == pytest.approx(
        metrics["recall"][1], abs=1e-6
    )
    answers = ElementTree.parse(run.directory / "results/rte/answers/algorithm.xml")
    assert len(answers.findall("TOPIC/H")) == 9
    assert len(answers.findall("TOPIC/H/text")) == topics["answers"].sum()
    assert "0.3614" in (run.directory / "results/report.html").read_text()


def test_rte6_workflow_with_grouped_and_ungrouped_folds(run):
    instances = run.run("instances").read_table("instances/instances")
    labels = instances.with_columns(label=pl.col("pair_id").str.ends_with("/2"))
    labels.write_csv(run.directory / "mine.csv")
    run.run(labels="mine.csv", grouped="both", train_on="folds", train_labels="")
    assert run.parsed == 0
    assert "reference_labels" in run.read_table("rte/metrics")["configuration"]
    assert run.read_table("cv/metrics_ungrouped")["folds"][0] == "ungrouped"
    folds = run.read_table("cv/predictions").group_by("file", "repeat").agg(pl.n_unique("fold"))
    assert folds["fold"].max() == 1  # a topic is never split


def test_rte6_workflow_without_test_gold(run):
    shutil.copytree(EXAMPLE, run.directory / "blind")
    (run.directory / "blind/RTE6_TESTSET/RTE6_Main_TESTSET_GS.xml").unlink()
    run.run(dataset="blind")
    assert run.read_table("rte/metrics").is_empty()
    answers = ElementTree.parse(run.directory / "results/rte/answers/all_yes.xml")
    assert len(answers.findall("TOPIC/H/text")) == 71
