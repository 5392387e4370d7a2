"""Score the model and its baselines on labelled responses, from raw text."""

from pathlib import Path

import polars as pl

from implied.evaluation.checker_benchmark import (
    compare_with_baselines,
    predict_responses,
    sample_texts,
)
from implied.evaluation.diagnostics import compute_calibration
from implied.evaluation.responses import CHECKER
from implied.files.tables import write_table
from implied.report.checker import render_checker_page
from implied.workflow.job_scoring import WORK, log_work, make_scoring
from implied.workflow.jobs import Job, run_job, stage_results_directory
from implied.workflow.response_inputs import read_response_sets, select_unseen


def main(job: Job) -> None:
    settings, scoring = job.params.settings, make_scoring(job)
    threshold, metrics, scores = settings["threshold"], [], []
    for name, unseen in select_unseen(read_response_sets(Path(job.input.responses))).items():
        responses = sample_texts(unseen, settings["max_responses"])
        baseline_count = settings["baseline_responses"] and len(
            sample_texts(responses, settings["baseline_responses"])
        )
        predictions = predict_responses(responses, baseline_count, scoring, threshold, WORK)
        table = compare_with_baselines(
            responses, predictions, threshold, settings["bootstrap"], settings["seed"]
        )
        metrics.append(table.select(pl.lit(name).alias("dataset"), pl.all()))
        gold = pl.DataFrame({"id": r.id, "label": r.supported} for r in responses)
        scores.append(
            gold[predictions["item"]].select(
                pl.lit(name).alias("dataset"), pl.all(), *predictions["configuration", "score"]
            )
        )
        print(f"scored {len(responses)} responses of {name}")
    tables = {"metrics": pl.concat(metrics, how="vertical_relaxed"), "scores": pl.concat(scores)}
    own = tables["scores"].filter(configuration=CHECKER).drop_nulls("score")
    tables["calibration"] = compute_calibration(
        own.select("label", configuration="dataset", probability="score")
    ).rename({"configuration": "dataset"})
    with stage_results_directory(job) as directory:
        for name, table in tables.items():
            write_table(table, directory / f"{name}.tsv")
        page = render_checker_page(tables["metrics"], tables["calibration"], settings)
        (directory / "report.html").write_text(page, encoding="utf-8")
    log_work(scoring)


if __name__ == "__main__":
    run_job(main, globals())
