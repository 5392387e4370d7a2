"""The neural recogniser's rules, on a tiny model."""

import shutil

import polars as pl
import pytest

from tests.support.data_files import write_qasem_file, write_tne_file
from tests.support.pretrained import save_tiny_model
from tests.support.workflow import ROOT, Workspace

ENCODING_RULES = {"encode", "judge", "build_nli_pairs", "compute_neural_features"}


def test_both_tables_have_neural_and_the_plain_baseline(neural_run, first_run):
    metrics = neural_run.read_table("cv/metrics")
    assert metrics["configuration"].to_list()[:3] == ["paper", "neural", "nli"]
    scores = ["configuration", "accuracy", "auc", "auc_low"]
    forests = metrics.filter(~pl.col("configuration").is_in(["neural", "nli", "nli_calibrated"]))
    assert forests[scores].equals(first_run.read_table("cv/metrics")[scores])
    folds = neural_run.read_table("cv/predictions").pivot(
        "configuration", index=["file", "pair_id", "argument_start", "repeat"], values="fold"
    )
    assert folds["neural"].equals(folds["paper"])
    assert folds["nli"].equals(folds["paper"])
    assert {"neural", "nli"} <= set(neural_run.read_table("rte/metrics")["configuration"])
    assert set(neural_run.read_table("cv/errors")["configuration"]) == {"paper", "neural", "nli"}
    assert "neural" in neural_run.read_table("cv/learning_curve")["configuration"]


def test_tne_with_more_training_data(tmp_path, model, tiny_model):
    run = Workspace(tmp_path / "run")
    write_tne_file(run.directory / "dev.jsonl.gz", range(6))
    write_tne_file(run.directory / "train.jsonl", range(4, 12))  # two articles are in both
    write_qasem_file(run.directory / "qasem.jsonl")
    run.configure(dataset="dev.jsonl.gz", labels=None, encoder=str(tiny_model))
    run.run(train_on="[folds, train.jsonl, qasem.jsonl]")
    metrics = run.read_table("cv/metrics")
    assert metrics["configuration"].to_list()[:3] == ["paper", "neural", "prior_work"]
    assert metrics.select("instances", "labelled_by").row(1) == (12, "people (Elazar et al. 2022)")
    assert metrics["auc"][1] > 0.9  # the articles differ only in a number
    # Each fold trains on 8 of its own, the 12 in new articles, QASem's 2, and on average 8/3 of
    # the 4 in shared articles.
    assert run.read_table("cv/learning_curve")["training"].max() == round(8 + 12 + 2 + 8 / 3)
    assert run.read_table("coreference/metrics").filter(system="rules")["recall"].min() == 1
    assert "close to inert" in (run.directory / "results/report.html").read_text()


@pytest.mark.long
def test_cores_and_shards_change_nothing(neural_run, tiny_model, tmp_path):
    run = Workspace(tmp_path / "run")
    run.configure(encoder=str(tiny_model))
    run.run(cores=1, shards=5).assert_same_results(neural_run)


@pytest.mark.long
def test_what_reruns_the_models(tmp_path, model):
    run = Workspace(tmp_path / "run")
    run.configure(encoder=str(save_tiny_model(tmp_path / "model")))
    everything = run.run("cv").computed
    before = run.read_tables("cv")
    assert not run.run("cv", seed=1).rules & ENCODING_RULES
    assert run.run("cv", shards=5).computed == 0
    assert run.read_tables("cv") == before

    pairs = run.directory / "data/pairs/dev.xml"
    pairs.write_text(pairs.read_text().replace("hurt its shares", "hurt its sales"))
    assert 0 < run.run("cv").computed <= 9  # one Text, and the questions on its two instances
    before = run.read_tables("cv")
    save_tiny_model(tmp_path / "model", seed=1)
    assert run.run("cv").computed == everything
    assert run.read_tables("cv") != before


@pytest.mark.long
def test_a_data_set_without_labels(tmp_path, model, tiny_model):
    run = Workspace(tmp_path / "run")
    shutil.copytree(ROOT / "resources/rte6-example", run.directory / "rte6")
    run.configure(dataset="rte6", labels=None, encoder=str(tiny_model))
    run.run(train_on="data/pairs", train_labels="data/labels.tsv")
    assert {"neural", "nli"} <= set(run.read_table("rte/metrics")["configuration"])
    assert (run.directory / "results/rte/answers/neural.xml").exists()


@pytest.mark.long
def test_a_rule_that_is_given_a_gpu_never_falls_back(tmp_path, model, tiny_model):
    run = Workspace(tmp_path / "run")
    run.environment["CUDA_VISIBLE_DEVICES"] = ""
    run.run("cv", "--set-resources", "encode:gpu=1", succeeds=False, encoder=tiny_model)
    assert "was given a GPU" in run.output
    assert "Traceback" not in run.output
