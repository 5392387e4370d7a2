"""Write a shard's token table, parsing only the texts that the store lacks."""

import gc
import sys
from collections import Counter
from pathlib import Path

import polars as pl

from implied.files.parquet import read_batches, write_batches
from implied.syntax.parsing.parsers import ParserChoice, parse_documents
from implied.syntax.parsing.store import SEGMENT_CHARACTERS
from implied.workflow.job_models import read_parser_arguments
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    gc.set_threshold(100_000)  # a parser makes many objects, and little garbage
    if settings["parser"] == "spacy":
        # spaCy imports PyTorch if it can, which costs a second, and these models do not use it.
        sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    entities = job.wildcards.kind == "dataset"  # corpus counts need no named entities
    parser = ParserChoice(*read_parser_arguments(job, entities, settings["presplit"]))
    counts: Counter[str] = Counter()

    def parse_batch(documents: pl.DataFrame) -> pl.DataFrame:
        tokens, batch_counts = parse_documents(documents, Path(settings["store"]), parser)
        counts.update(batch_counts._asdict(), documents=len(documents))
        return tokens

    size = pl.col("text").str.len_chars().sum()
    batches = read_batches(job.input.documents, size, SEGMENT_CHARACTERS)
    token_count = write_batches(map(parse_batch, batches), job.output.tokens)
    print(f"parsed {counts['parsed']} of {counts['documents']} documents; {token_count} tokens")
    print(f"verified {counts['verified']} stored parses by parsing again")


if __name__ == "__main__":
    run_job(main, globals())
