"""Train the checker of `model` further on the user's responses, and publish the result."""

from pathlib import Path

from implied.api.checker_training import fine_tune_checker
from implied.models.storage.model import Model
from implied.workflow.job_scoring import WORK, get_resources
from implied.workflow.jobs import Job, run_job, stage_results_directory
from implied.workflow.response_inputs import read_response_sets


def main(job: Job) -> None:
    settings = job.params.settings
    sets = read_response_sets(Path(job.input.responses))
    responses = [response for responses in sets.values() for response in responses]
    model = fine_tune_checker(
        Model.load(settings["model"]), responses, get_resources(job), WORK, settings["seed"]
    )
    with stage_results_directory(job) as directory:
        model.save(directory)


if __name__ == "__main__":
    run_job(main, globals())
