"""Read the user's pairs, and shard them so that those with one Text stay together."""

from pathlib import Path

import polars as pl

from implied.api.pairs import read_pairs, validate_pairs
from implied.datasets.documents import hash_text
from implied.datasets.sharding import is_in_shard
from implied.files.text import UTF_8
from implied.workflow.jobs import Job, prepare_shards, run_job


def main(job: Job) -> None:
    source, encodings = job.params.settings["pairs"], job.params.settings["encodings"]
    pairs = read_pairs(Path(source), encodings.get(source, UTF_8))
    pairs.write_parquet(job.output.input_pairs)
    validated = validate_pairs(pairs)
    hashes = pl.Series([hash_text(text or "") for text in validated["text"]], dtype=pl.UInt64)
    for index, path in enumerate(prepare_shards(job)):
        in_shard = is_in_shard("doc", index, len(job.output.shards))
        validated.with_columns(doc=hashes).filter(in_shard).drop("doc").write_parquet(path)
    print(f"{len(pairs)} pairs, of which {validated['error'].count()} cannot be judged")


if __name__ == "__main__":
    run_job(main, globals())
