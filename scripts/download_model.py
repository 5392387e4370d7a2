"""Fetch a pretrained model unless the user has it, and write a receipt with its checksum."""

from pathlib import Path

from implied.download.hub import fetch_model
from implied.download.model_files import check_encoder, compute_checksums
from implied.download.receipts import write_receipt
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    name = job.params.settings["model"]
    directory = fetch_model(name, Path(job.params.settings["cache"]))
    print(f"{name} is in {directory}")
    sha256, former_sha256, *_ = compute_checksums(directory)
    if job.wildcards.use == "encoder":
        check_encoder(directory)
    write_receipt(job.output.receipt, name, sha256, directory, former_sha256=former_sha256)


if __name__ == "__main__":
    run_job(main, globals(), quiet=False)
