"""Download one member of a package into the cache, and write its receipt."""

from implied.download.sources import PACKAGE_OF
from implied.workflow.job_downloads import download_member
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    download_member(job, PACKAGE_OF[job.wildcards.member])


if __name__ == "__main__":
    run_job(main, globals(), quiet=False)
