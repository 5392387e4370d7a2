rule figures:
    """The figures, as PNG files."""
    input:
        EXPERIMENT_DIRECTORIES,
    output:
        directory=directory(f"{RESULTS}/figures"),
    log:
        "logs/figures.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(500),
        runtime=double_on_retry(5),
    params:
        settings=make_params("figures"),
    script:
        "../../scripts/figures.py"


rule report:
    """One offline page with the tables and figures."""
    input:
        pairs=expand_dataset(PAIRS),
        tokens=expand_dataset(TOKENS),
        alignments=expand_dataset(ALIGNMENTS),
        instances=expand_dataset(INSTANCES),
        predictions=list_fold_outputs("predictions", FOLDINGS[0]) if DATASET.is_labelled else [],
        directories=[
            *rules.corpus.output,
            *rules.instances.output,
            *rules.labels.output,
            *rules.features.output,
            *rules.figures.output,
            *EXPERIMENT_DIRECTORIES,
        ],
    output:
        page=f"{RESULTS}/report.html",
    log:
        "logs/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(5),
    params:
        settings=make_params(
            "report",
            "folds",
            "seed",
            "trees",
            "min_leaf",
            "bootstrap",
            origin=ORIGIN,
            layout=DATASET.layout,
            own_folds=POOL.uses_own_folds,
            template=TEMPLATE_FINGERPRINT,
        ),
    script:
        "../../scripts/report.py"
