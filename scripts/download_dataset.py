"""Download one file of a declared data set into the cache, and write its receipt."""

from implied.datasets.registry import list_packages
from implied.workflow.job_downloads import download_member
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    download_member(job, list_packages()[job.wildcards.member])


if __name__ == "__main__":
    run_job(main, globals(), quiet=False)
