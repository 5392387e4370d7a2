"""Compute the neural recogniser's features, apart from the paper's features."""

from implied.datasets.pairs import PAIR
from implied.files.parquet import read_parquet
from implied.models.encoder.outputs import NLI_SCORES
from implied.models.neural.context_features import compute_context_features
from implied.models.neural.hypothesis_features import (
    compute_hypothesis_features,
    compute_pair_entailment,
)
from implied.workflow.job_inputs import read_evidence
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    inputs = job.input
    compute_context_features(read_evidence(inputs)).write_parquet(job.output.context)
    relations = read_parquet(inputs.alignments)
    scores = read_parquet(inputs.nli_scores) if inputs.nli_scores else NLI_SCORES.to_frame()
    pair_scores = relations.join(
        compute_pair_entailment(read_parquet(inputs.plain_nli_pairs), scores), on=PAIR
    )
    features = compute_hypothesis_features(
        relations, read_parquet(inputs.relation_nli_pairs), scores
    )
    features.join(pair_scores["instance", "nli"], on="instance").write_parquet(
        job.output.hypothesis
    )


if __name__ == "__main__":
    run_job(main, globals())
