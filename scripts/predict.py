"""Publish the assessment of the user's pairs."""

from implied.api.results import Scores, build_assessment
from implied.evaluation.assessment_summary import score_against_labels, summarize_support
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.report.browser import render_predict_page
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    pairs, settings = read_parquet(job.input.input_pairs), job.params.settings
    scores = Scores(*(read_parquet(job.input[name]) for name in Scores._fields))
    assessment = build_assessment(pairs, scores, settings["threshold"])
    support = summarize_support(pairs, assessment.pairs["supported"])
    metrics = score_against_labels(
        pairs,
        assessment.pairs["score"],
        settings["threshold"],
        settings["bootstrap"],
        settings["seed"],
    )
    with stage_results_directory(job) as directory:
        for name, table in (vars(assessment) | {"summary": support, "metrics": metrics}).items():
            if table is not None:
                write_table(table, directory / f"{name}.tsv")
        (directory / "report.html").write_text(
            render_predict_page(pairs, assessment, support, metrics, settings), encoding="utf-8"
        )


if __name__ == "__main__":
    run_job(main, globals())
