"""Fetch what the trained model needs, and check that it is what the model was trained with."""

from pathlib import Path

from implied.download.cache import locate_source
from implied.download.receipts import write_receipt
from implied.models.storage.card import CHECKER_MODEL, PRETRAINED_USES, read_card
from implied.models.storage.pretrained_paths import locate_pretrained_model
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    card = read_card(Path(settings["model"]))
    directories = [Path(settings["model"])]
    if card["nomlex"] == "nomlex-plus":
        directories.append(locate_source("nomlex-plus", settings))
    for use in filter(card.get, (*PRETRAINED_USES, CHECKER_MODEL)):
        directories.append(
            locate_pretrained_model(card, use, Path(settings["cache"]), settings[use])
        )
    write_receipt(job.output.receipt, settings["model"], card["weights_sha256"], *directories)


if __name__ == "__main__":
    run_job(main, globals(), quiet=False)
