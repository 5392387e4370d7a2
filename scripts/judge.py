"""Score a shard of the NLI pairs, running the model only on those that the store lacks."""

from pathlib import Path

import polars as pl

from implied.datasets.sharding import is_in_shard
from implied.files.parquet import scan_parquet
from implied.models.encoder.outputs import StoredModel
from implied.workflow.job_models import read_model_arguments
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    in_shard = is_in_shard("key", int(job.wildcards.shard), job.params.settings["shards"])
    tables = map(scan_parquet, (job.input.relation_nli_pairs, job.input.plain_nli_pairs))
    pairs = pl.concat(table.select("key", "premise", "claim") for table in tables).filter(in_shard)
    model, store = StoredModel(*read_model_arguments(job)), Path(job.params.settings["store"])
    scores, computed_count = model.get_nli_scores(pairs.collect(), store)
    scores.write_parquet(job.output.nli_scores)
    print(f"computed {computed_count} of {len(scores)} NLI scores")


if __name__ == "__main__":
    run_job(main, globals())
