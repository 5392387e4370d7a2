"""Write the HTML report."""

from pathlib import Path

from implied.features.instances.listing import locate_instances
from implied.files.parquet import read_parquet
from implied.report.browser import build_instance_browser
from implied.report.page import render_report
from implied.report.results import Results
from implied.workflow.jobs import Job, run_job
from implied.workflow.ownership import publish_output


def main(job: Job) -> None:
    inputs = job.input
    instances = locate_instances(
        read_parquet(inputs.alignments), read_parquet(inputs.pairs), read_parquet(inputs.tokens)
    )
    labelled = instances.join(read_parquet(inputs.instances)["instance", "label"], on="instance")
    predictions = read_parquet(inputs.predictions) if inputs.predictions else None
    browser = build_instance_browser(labelled.sort("instance"), predictions)
    page = render_report(Results.from_directories(inputs.directories), job.params.settings, browser)
    with publish_output(Path(job.output.page)) as path:
        path.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    run_job(main, globals())
