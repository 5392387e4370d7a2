"""Give each instance its label, if the label file has one."""

from implied.datasets.labels.attaching import attach_labels
from implied.features.instances.alignment import select_labellable_relations
from implied.files.parquet import read_parquet
from implied.workflow.job_inputs import read_job_labels
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    labels = read_job_labels(job.params.settings)
    relations = select_labellable_relations(
        read_parquet(job.input.alignments), job.params.settings["layout"]
    )
    relations = attach_labels(relations, read_parquet(job.input.pairs), labels)
    relations.write_parquet(job.output.relations)
    instances = relations.filter(status="instance")
    instances.write_parquet(job.output.instances)
    print(f"{instances['label'].count()} of {len(instances)} instances have a label")


if __name__ == "__main__":
    run_job(main, globals())
