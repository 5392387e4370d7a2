"""Compute every feature that a feature set names."""

from implied.features.sets import list_required_features
from implied.features.table import compute_feature_table
from implied.workflow.job_inputs import read_evidence
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    evidence = read_evidence(job.input)
    names = list_required_features(job.params.settings["feature_sets"])
    compute_feature_table(evidence, names).write_parquet(job.output.features)
    print(f"{len(names)} features for {len(evidence.instances)} instances")


if __name__ == "__main__":
    run_job(main, globals())
