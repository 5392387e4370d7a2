"""Run the RTE experiment and publish Table 4."""

import polars as pl

from implied.datasets.labels.summary import make_provenance_columns
from implied.datasets.pairs import PAIR
from implied.evaluation.challenge import MEDIAN_F1, write_challenge_files
from implied.evaluation.coverage import compute_lexical_coverage
from implied.evaluation.entailment import (
    predict_entailment,
    score_entailment,
    select_implied_instances,
)
from implied.files.parquet import read_parquet
from implied.files.tables import write_table
from implied.models.neural.hypothesis_features import compute_pair_entailment
from implied.workflow.jobs import Job, run_job, stage_results_directory


def main(job: Job) -> None:
    settings, inputs = job.params.settings, job.input
    pairs, (instances, *others) = read_parquet(inputs.pairs), map(read_parquet, inputs.instances)
    if inputs.nli_scores:
        plain = compute_pair_entailment(
            read_parquet(inputs.plain_nli_pairs), read_parquet(inputs.nli_scores)
        )
        pairs = pairs.join(plain, on=PAIR, how="left", maintain_order="left")
        pairs = pairs.with_columns(pl.col("nli").fill_null(0))  # non-candidate pairs have no score
    lexical = compute_lexical_coverage(
        pairs, read_parquet(inputs.tokens), read_parquet(inputs.lexicon)
    )
    implied = select_implied_instances(instances, read_parquet(inputs.predictions))
    predictions = predict_entailment(pairs, read_parquet(inputs.alignments), lexical, implied)
    labelled = instances if "reference_labels" in implied else pl.concat(others)
    origin = make_provenance_columns(labelled, **settings["origin"])
    if "reference_labels" not in implied:
        origin["label_coverage"] = pl.lit(0.0)
        origin["note"] = pl.lit("reference_labels is left out: this data set has no labels")
    with stage_results_directory(job) as directory:
        if settings["has_candidate_sentences"]:
            origin["rte6_median_f1"] = pl.lit(MEDIAN_F1)
            write_challenge_files(predictions, directory)
        metrics = score_entailment(predictions, settings["bootstrap"], settings["seed"])
        write_table(metrics.with_columns(**origin), directory / "metrics.tsv")
        write_table(
            predictions.drop("topic", "h_id", "doc_id", "s_id"), directory / "predictions.tsv"
        )


if __name__ == "__main__":
    run_job(main, globals())
