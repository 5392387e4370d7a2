"""Write the NLI pairs: those of each relation, and those of the plain baseline."""

from implied.datasets.pairs import PAIR
from implied.features.instances.alignment import select_labellable_relations
from implied.files.parquet import read_parquet
from implied.models.neural.nli_pairs import build_plain_nli_pairs, build_relation_nli_pairs
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    pairs, tokens = read_parquet(job.input.pairs), read_parquet(job.input.tokens)
    relations = select_labellable_relations(
        read_parquet(job.input.alignments), job.params.settings["layout"]
    )
    relation_pairs = build_relation_nli_pairs(
        relations, pairs, tokens, read_parquet(job.input.lexicon)
    )
    if not job.params.settings["every_pair"]:
        pairs = pairs.join(relations, on=PAIR, how="semi", maintain_order="left")
    plain_pairs = build_plain_nli_pairs(pairs, tokens)
    relation_pairs.write_parquet(job.output.relation_nli_pairs)
    plain_pairs.write_parquet(job.output.plain_nli_pairs)
    print(f"{len(relation_pairs)} NLI pairs for relations, {len(plain_pairs)} for whole pairs")


if __name__ == "__main__":
    run_job(main, globals())
