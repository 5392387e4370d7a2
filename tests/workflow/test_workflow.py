import subprocess
import sys
import sysconfig
import venv

import pytest

from implied.workflow.ownership import find_user_files, write_manifest
from tests.support.data_files import CONLLU
from tests.support.workflow import IMPLIED, ROOT, Workspace

USER_FEATURE = """
def argument_comes_first(evidence):
    return evidence.argument["token"] < evidence.predicate["token"]
"""


def test_corpus(first_run):
    assert first_run.parsed == 4 + 22
    assert dict(first_run.read_table("corpus/summary").rows())["duplicate documents"] == 1
    relations = first_run.read_relations().select("doc_id", "predicate", "role", "argument")
    assert relations.filter(doc_id="d.txt").drop("doc_id").rows() == [
        ("sell", "object", "mill"),
        ("sell", "subject", "bank"),
        ("want", "subject", "worker"),
        ("buy", "subject", "worker"),
        ("buy", "object", "mill"),
    ]
    assert ("a.txt", "pull", "object", "drug") in relations.rows()  # from the headline
    assert ("c.txt", "withdraw", "object", "drug") in relations.rows()  # from "withdrawal"


def test_instances_labels_and_features(first_run):
    assert first_run.read_table("instances/funnel").rows() == [(11, 18, 16, 2, 2, 12)]
    text = first_run.read_table("instances/instances")["text"][1]
    assert text == "The firm makes a {drug}. The [withdrawal] hurt its shares."
    assert first_run.read_table("labels/unlabelled").select("file", "pair_id").rows() == [
        ("test.xml", 5)
    ]
    features = first_run.read_table("features/features").row(1, named=True)
    # Three distinct documents make a drug; two of them withdraw it.
    assert features["cooccurring_predicate"] == pytest.approx(2 / 3, abs=1e-6)
    assert features["predicate_argument_frequency"] == 2 / 4


def test_table_3(first_run):
    metrics = first_run.read_table("cv/metrics")
    assert metrics["configuration"].to_list()[:3] == ["paper", "prior_work", "majority"]
    assert (
        metrics.select("instances", "labelled_by", "parser").rows() == [(11, "model", "spacy")] * 7
    )
    assert metrics["label_coverage"][0] == pytest.approx(11 / 12, abs=1e-6)
    assert metrics.select("accuracy", "f1", "auc").row(2) == pytest.approx(
        (7 / 11, 14 / 18, 0.5), abs=1e-6
    )
    paper = first_run.read_table("cv/predictions").filter(configuration="paper").drop_nulls("label")
    accuracy = ((paper["probability"] >= 0.5) == paper["label"]).mean()
    assert metrics["accuracy"][0] == pytest.approx(accuracy, abs=1e-6)


def test_table_4(first_run):
    f1 = dict(first_run.read_table("rte/metrics").select("configuration", "f1").rows())
    assert list(f1) == ["explicit_only", "reference_labels", "algorithm", "lexical_only", "all_yes"]
    assert (f1["all_yes"], f1["reference_labels"]) == (6 / 8, 1)
    reference = first_run.read_table("rte/predictions").filter(configuration="reference_labels")
    assert reference["relation_coverage"].to_list() == [1, 0, 1, 0, 0.5]


def test_report(first_run):
    page = (first_run.directory / "results/report.html").read_text()
    assert page.count("data:image/png;base64,") == 8
    for expected in ["model-labelled", "measured on other data", "0.810", "0.636"]:
        assert expected in page


def test_run_prints_the_main_figures_in_few_lines(first_run):
    lines = first_run.output.splitlines()
    assert len(lines) <= 20
    assert {"paper", "explicit_only"} <= {line.split()[0] for line in lines}
    assert f"The results are in {first_run.directory / 'results'}" in lines
    logs = [path.read_text() for path in first_run.directory.glob("logs/**/*.log")]
    assert not [log for log in logs if "Warning" in log]


def test_results_hold_no_absolute_paths(first_run):
    files = [path for path in first_run.directory.glob("results/**/*") if path.is_file()]
    assert len(files) > 20
    assert not [path for path in files if bytes(first_run.directory) in path.read_bytes()]


def test_benchmarks_have_manifests(first_run):
    benchmark = first_run.directory / "work/benchmarks/sum_counts.tsv"
    assert benchmark.read_text().startswith("s\t")
    assert not find_user_files(benchmark)


def test_rerun_keeps_the_users_files(tmp_path, model):
    run = Workspace(tmp_path / "run", [*IMPLIED, "run"])
    run.configure(shards=1)
    run.run("corpus")
    added = run.directory / "results/corpus/mine.csv"
    added.write_text("mine")
    summary = run.directory / "results/corpus/summary.tsv"
    summary.write_text("edited")
    # Without `onstart`, an earlier edit is like one during the run.
    run.run("corpus", "--force", "--no-hooks", succeeds=False)
    assert run.output.splitlines()[1].startswith("Error: results/corpus/summary.tsv was edited")
    assert summary.read_text() == "edited"
    summary.unlink()
    assert run.run("corpus").rules >= {"corpus"}
    assert (added.read_text(), summary.exists()) == ("mine", True)


def test_pairs_selects_the_default_target(tmp_path):
    run = Workspace(tmp_path / "run", [*IMPLIED, "run"])
    run.run("--dry-run", pairs=ROOT / "resources/examples/pairs.tsv")
    assert "rule predict:" in run.output
    assert "rule report:" not in run.output


def test_example_does_not_replace_the_users_results(tmp_path):
    run = Workspace(tmp_path / "run", [*IMPLIED, "run"])
    (results := run.directory / "results/discover").mkdir(parents=True)
    write_manifest(results, {"is_example": False})
    lines = run.run("discover", succeeds=False).output.splitlines()
    assert lines[-1].startswith("Error: `documents` is not set")
    assert not list(run.directory.glob("work/discover/*.parquet"))


def test_cores_and_shards_change_nothing(first_run, tmp_path):
    assert (
        Workspace(tmp_path / "run").run(cores=1, shards=5).take_snapshot()
        == first_run.take_snapshot()
    )


def test_a_second_run_does_nothing(first_run):
    done = subprocess.run(first_run.build_arguments(), capture_output=True, text=True, check=True)
    assert "Nothing to be done" in done.stdout + done.stderr


def test_user_feature_joins_the_evaluation(first_run, tmp_path):
    finished = Workspace(tmp_path / "run").run("features")
    before = first_run.read_table("cv/metrics")
    (finished.directory / "mine.py").write_text(USER_FEATURE)
    sets = "{'<b>$^$': [paper, 'mine.py:argument_comes_first'], same: [paper]}"
    finished.run(feature_sets=sets)
    assert not {"parse", "extract_relations", "count_shard", "align_pairs"} & finished.rules
    after = finished.read_table("cv/metrics")
    assert after.head(7).equals(before)
    paper, mine, same = (after.row(number, named=True) for number in (0, 7, 8))
    assert mine["auc_delta"] == pytest.approx(mine["auc"] - paper["auc"], abs=1e-5)
    assert (same["auc_delta_low"], same["auc_delta_high"]) == (0, 0)  # the folds are the same
    assert "&lt;b&gt;$^$" in (finished.directory / "results/report.html").read_text()
    assert finished.read_table("features/features")["mine.py:argument_comes_first"].sum() == 12

    (finished.directory / "mine.py").write_text(USER_FEATURE.replace("<", ">"))
    finished.run("features", feature_sets=sets)
    assert finished.read_table("features/features")["mine.py:argument_comes_first"].sum() == 0

    finished.run("features", feature_sets=sets.replace("mine.py", f"{finished.directory}/mine.py"))
    assert "mine.py:argument_comes_first" in finished.read_table("features/features")
    assert str(tmp_path) not in finished.read_table("features/summary").write_csv()


def test_several_corpora(tmp_path, model):
    run = Workspace(tmp_path / "run")
    (run.directory / "more.jsonl").write_text('{"id": "x", "text": "A farmer sold a cow."}')
    assert run.run("corpus", corpus="[data/corpus, more.jsonl]").parsed == 5
    assert {"corpus:a.txt", "more.jsonl:x"} <= set(run.read_relations()["doc_id"])


def test_conllu_is_used_as_it_is(tmp_path, model):
    run = Workspace(tmp_path / "run")
    (run.directory / "a {b} $c.conllu").write_text(CONLLU)
    run.run("corpus", corpus="a {b} $c.conllu")
    assert run.parsed == 0
    found = run.read_relations().select("doc_id", "predicate", "argument", "negated")
    assert found.rows() == [("first", "go", "lee", True)]


def test_errors_reach_the_terminal_without_a_traceback(tmp_path, model):
    run = Workspace(tmp_path / "run").run(succeeds=False, sede=1)
    assert "Did you mean `seed`" in run.output
    assert run.rules == set()
    assert "Traceback" not in run.output and "common.smk" not in run.output
    assert "needs dataset=tne" in run.run("coreference", succeeds=False).output
    (run.directory / "empty").mkdir()
    run.run("corpus", succeeds=False, corpus="empty")
    assert "holds no text" in run.output
    assert "Traceback" not in run.output


def test_an_installed_wheel_runs_the_workflow(first_run, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    # The new environment borrows this one's libraries, but not its link to the checkout.
    venv.create(tmp_path / "env", symlinks=True)
    (site,) = tmp_path.glob("env/lib/*/site-packages")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")], check=True
    )
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run = Workspace(tmp_path / "run", [tmp_path / "env/bin/implied", "run"]).run()
    (log,) = run.directory.glob("logs/run-*.log")
    assert str(site / "implied/_workflow/") in log.read_text()
    assert run.take_snapshot() == first_run.take_snapshot()
    assert (site / "implied/data/model/weights.safetensors").exists()
