rule attach_labels:
    """The first rule that reads labels: a changed label reruns nothing upstream."""
    input:
        alignments=ALIGNMENTS,
        pairs=PAIRS,
    output:
        instances=INSTANCES,
        relations=LABELLED_RELATIONS,
    log:
        "logs/attach_labels/{name}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(5),
    params:
        settings=make_params(
            "attach_labels",
            *DOWNLOAD_KEYS,
            layout=look_up_dataset("layout"),
            labels=look_up_dataset("label_sources"),
            encodings=look_up_dataset("label_encodings"),
            fingerprint=look_up_dataset("labels_fingerprint"),
        ),
    script:
        "../../scripts/attach_labels.py"


rule labels:
    """The labels' coverage and agreement, and a sheet of the unlabelled instances."""
    input:
        instances=expand_dataset(INSTANCES),
        alignments=expand_dataset(ALIGNMENTS),
        pairs=expand_dataset(PAIRS),
        tokens=expand_dataset(TOKENS),
    output:
        directory=directory(f"{RESULTS}/labels"),
    log:
        "logs/labels.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(500),
        runtime=double_on_retry(5),
    params:
        settings=make_params(
            "labels",
            *DOWNLOAD_KEYS,
            layout=DATASET.layout,
            labels=DATASET.label_sources,
            encodings=DATASET.label_encodings,
            fingerprint=lambda _: DATASET.labels_fingerprint,
        ),
    script:
        "../../scripts/labels.py"
