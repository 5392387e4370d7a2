"""Train a recogniser on all the labelled data, and publish it."""

from pathlib import Path

from implied.files.parquet import read_parquet, scan_parquet
from implied.models.storage.card import PRETRAINED_USES, RECOGNIZER
from implied.models.storage.model import Model
from implied.models.storage.pretrained_paths import register_pretrained
from implied.models.training import Training, describe_source, describe_training_data
from implied.workflow.job_inputs import scan_corpus_statistics
from implied.workflow.jobs import Job, read_receipt, run_job, stage_results_directory
from implied.workflow.neural_inputs import read_neural_training
from implied.workflow.training_inputs import (
    make_forest,
    read_pool,
    read_stacked_tables,
)


def main(job: Job) -> None:
    settings, inputs = job.params.settings, job.input
    card = {RECOGNIZER: settings["recognizer"], **settings["described"]}
    if settings["recognizer"] == "neural":
        training = read_neural_training(job)
        for use in PRETRAINED_USES:
            receipt, cache = read_receipt(inputs[use]), Path(settings["cache"])
            card[use] = register_pretrained(receipt["name"], receipt["sha256"], cache)
    else:
        pool = read_pool(inputs.labelled, inputs.pairs)
        training = Training(make_forest(job), pool, read_stacked_tables(pool, inputs.features))
    rows = training.pool.get_trainable_indices(settings["own_folds"])
    sources = [
        describe_source(", ".join(Path(name).name for name in names), layout, read_parquet(path))
        for names, layout, path in zip(
            settings["sources"], settings["layouts"], inputs.labelled, strict=True
        )
    ]
    model = Model(
        card | {"trained_on": describe_training_data(training.pool, rows, sources)},
        {RECOGNIZER: training.fit(rows, job.threads)},
        scan_corpus_statistics(inputs) if card["corpus"] != "none" else None,
        scan_parquet(inputs.lexicon) if card["nomlex"] != "nomlex-plus" else None,
    )
    with stage_results_directory(job) as directory:
        model.save(directory)


if __name__ == "__main__":
    run_job(main, globals())
