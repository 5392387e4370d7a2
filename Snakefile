from pathlib import Path

from snakemake.utils import min_version

min_version("9.0")


configfile: Path(workflow.basedir, "config/config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/paths.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/ingest.smk"
include: "workflow/rules/parse.smk"
include: "workflow/rules/relations.smk"
include: "workflow/rules/counts.smk"
include: "workflow/rules/instances.smk"
include: "workflow/rules/labels.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/neural.smk"
include: "workflow/rules/validation.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/predict.smk"
include: "workflow/rules/discover.smk"
include: "workflow/rules/checker.smk"
include: "workflow/rules/report.smk"


rule all:
    """Everything that applies to the data set."""
    input:
        rules.report.output.page,


rule default:
    """`predict` if `pairs` is set, `discover` if `documents` is set, and otherwise `all`."""
    default_target: True
    input:
        [getattr(rules, target).output for target in list_default_targets(SETTINGS)],


with exit_on_error():
    prepare_workflow(workflow, SETTINGS["results"], INPUT_DIRECTORIES)


onstart:
    with exit_on_error():
        check_targets(list_targets(), SETTINGS, POOL)
        start_run(workflow, SETTINGS)


onsuccess:
    corpus_counts = Path(rules.ingest_corpus.output.counts)
    print(
        *summarize_results(Path(SETTINGS["results"]), list_targets(), corpus_counts), sep="\n"
    )
