"""Fetch Stanza's models unless the user has them, and write a receipt with their checksum."""

from implied.download.receipts import write_receipt
from implied.download.stanza_models import (
    compute_checksums,
    download_transformer,
    fetch_stanza_models,
)
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    package, directory = (
        job.params.settings["stanza_package"],
        fetch_stanza_models(job.params.settings),
    )
    sha256, former_sha256 = compute_checksums(package, directory)
    download_transformer(package, directory)
    name = f"stanza-{package}"
    print(f"{name} is in {directory}")
    write_receipt(job.output.receipt, name, sha256, directory, former_sha256=former_sha256)


if __name__ == "__main__":
    run_job(main, globals(), quiet=False)
