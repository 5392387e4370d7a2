"""Encode a shard's instances, running the encoder only on the Texts that the store lacks."""

from pathlib import Path

import polars as pl

from implied.files.parquet import read_parquet
from implied.models.encoder.encodings import encode_instances
from implied.models.encoder.outputs import StoredModel
from implied.workflow.job_models import read_model_arguments
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    model, store = StoredModel(*read_model_arguments(job)), Path(job.params.settings["store"])

    def encode_requests(requests: pl.DataFrame) -> pl.DataFrame:
        encodings, computed_count = model.get_encodings(requests, store)
        print(f"computed {computed_count} of {len(encodings)} encodings")
        return encodings

    instances = read_parquet(job.input.alignments).filter(status="instance")
    words, links = encode_instances(instances, read_parquet(job.input.tokens), encode_requests)
    words.write_parquet(job.output.words, compression="uncompressed")
    links.write_parquet(job.output.links, compression="uncompressed")


if __name__ == "__main__":
    run_job(main, globals())
