"""Find the instances: align each Hypothesis with its Text, or take the annotated spans."""

from implied.datasets.registry import get_dataset
from implied.features.instances.building import build_alignments
from implied.files.parquet import read_parquet
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    pairs, spans = read_parquet(job.input.pairs), read_parquet(job.input.annotated_spans)
    tokens, lexicon = read_parquet(job.input.tokens), read_parquet(job.input.lexicon)
    relations = read_parquet(job.input.relations)
    dataset = get_dataset(job.params.settings["layout"])
    alignments = build_alignments(dataset, pairs, spans, tokens, relations, lexicon)
    alignments.write_parquet(job.output.alignments)
    print(dict(alignments["status"].value_counts(sort=True).rows()))


if __name__ == "__main__":
    run_job(main, globals())
