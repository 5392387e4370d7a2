"""The body of the rules that download one member of a package."""

from pathlib import Path

from implied.download.cache import fetch_resource
from implied.download.receipts import write_receipt
from implied.download.sources import Package
from implied.workflow.jobs import Job


def download_member(job: Job, package: Package) -> None:
    """Fetch the wildcard `member` into the cache, print its terms, and write the `receipt`."""
    settings, member = job.params.settings, job.wildcards.member
    path = fetch_resource(member, Path(settings["cache"]), settings["channel"], package)
    print(f"{member} is in {path}. {package.terms}")
    write_receipt(job.output.receipt, package.name, package.sha256, path)
