"""Read a data set's pairs, and shard their distinct Texts and Hypotheses."""

from implied.datasets.pairs import list_passages
from implied.datasets.reading import read_dataset
from implied.datasets.registry import locate_source
from implied.datasets.sharding import write_shards
from implied.workflow.jobs import Job, prepare_shards, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    cache, channel = settings["cache"], settings["channel"]
    paths = [locate_source(source, cache, channel) for source in settings["dataset"]]
    pairs, spans = read_dataset(paths, settings["encodings"])
    pairs.write_parquet(job.output.pairs)
    spans.write_parquet(job.output.annotated_spans)
    counts = write_shards(list_passages(pairs), prepare_shards(job))
    print(f"{len(pairs)} pairs in {pairs['group'].n_unique()} groups; {dict(counts)}")


if __name__ == "__main__":
    run_job(main, globals())
