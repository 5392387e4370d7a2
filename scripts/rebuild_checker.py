"""Train the checker from its pretrained model, by the recipe of the shipped one."""

from pathlib import Path

from implied.api.checker_recipe import build_training_sets, describe_training_sets
from implied.models.checker.estimator import Checker
from implied.models.storage.card import CHECKER, CHECKER_MODEL
from implied.workflow.job_scoring import WORK, make_scoring
from implied.workflow.jobs import Job, run_job, stage_results_directory
from implied.workflow.response_inputs import read_response_sets


def main(job: Job) -> None:
    scoring = make_scoring(job)
    training_sets = build_training_sets(
        read_response_sets(Path(job.input.responses)),
        Path(job.input.written[0]).parent,
        lambda documents: scoring.parse_documents(documents, WORK),
    )
    checker = Checker().fit(
        list(training_sets.values()), scoring.get_pretrained(CHECKER_MODEL), WORK / "outputs"
    )
    model = scoring.model.add_estimator(
        CHECKER, checker, checker_trained_on=describe_training_sets(training_sets)
    )
    with stage_results_directory(job) as directory:
        model.save(directory)


if __name__ == "__main__":
    run_job(main, globals())
