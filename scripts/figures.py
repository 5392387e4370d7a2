"""Draw the figures."""

from implied.report.figures import draw_figures
from implied.report.results import Results
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    with stage_results_directory(job) as directory:
        for name, figure in draw_figures(Results.from_directories(job.input)):
            figure.savefig(directory / f"{name}.png", dpi=150)


if __name__ == "__main__":
    run_job(main, globals())
