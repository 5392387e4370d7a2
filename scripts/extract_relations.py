"""Extract a shard's explicit relations."""

import polars as pl

from implied.files.parquet import read_batches, read_parquet, write_batches
from implied.syntax.relations.extraction import extract_relations
from implied.workflow.jobs import Job, run_job

BATCH_TOKENS = 400_000


def main(job: Job) -> None:
    lexicon = read_parquet(job.input.lexicon)
    batches = read_batches(job.input.tokens, pl.len(), BATCH_TOKENS)
    relations = (extract_relations(tokens, lexicon) for tokens in batches)
    print(f"{write_batches(relations, job.output.relations)} relations")


if __name__ == "__main__":
    run_job(main, globals())
