# On a cluster these run on the login node, so compute nodes need no network.
localrules:
    download_resource,
    download_dataset,
    download_stanza,
    download_model,
    download_model_dependencies,


rule download_resource:
    """Fill the cache. It is no rule's output, or a rerun would delete it for every directory."""
    input:
        RUN_STAMP,
    output:
        receipt="work/downloads/{member}.json",
    log:
        "logs/download_resource/{member}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(60),
    params:
        settings=make_params("download_resource", *DOWNLOAD_KEYS),
    script:
        "../../scripts/download_resource.py"


rule download_dataset:
    """A rule of its own, so that a change to a data set's module does not rerun the corpus."""
    input:
        RUN_STAMP,
    output:
        receipt="work/downloads/datasets/{member}.json",
    log:
        "logs/download_dataset/{member}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(60),
    params:
        settings=make_params("download_dataset", *DOWNLOAD_KEYS),
    script:
        "../../scripts/download_dataset.py"


rule download_stanza:
    """Download Stanza's models, or compute the checksum of `stanza_models`."""
    input:
        RUN_STAMP,
    output:
        receipt=STANZA_RECEIPT,
    log:
        "logs/download_stanza.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "download_stanza",
            "cache",
            **PARSER_MODEL,
            fingerprint=lambda _: fingerprint_sources(SETTINGS["stanza_models"])
            or version("stanza"),
        ),
    script:
        "../../scripts/download_stanza.py"


rule download_model:
    """Download the `encoder` or the `nli_model`, or compute the checksum of a local one."""
    input:
        RUN_STAMP,
    output:
        receipt="work/downloads/models/{use}.json",
    log:
        "logs/download_model/{use}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "download_model",
            "cache",
            model=lambda wildcards: SETTINGS[wildcards.use] or "none",
            fingerprint=lambda wildcards: fingerprint_sources(SETTINGS[wildcards.use]),
        ),
    script:
        "../../scripts/download_model.py"


rule download_model_dependencies:
    """Download the lexicon and the pretrained models that the card of `model` names."""
    input:
        RUN_STAMP,
    output:
        receipt=DEPENDENCIES_RECEIPT,
    log:
        "logs/download_model_dependencies.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(60),
    params:
        settings=make_params("download_model_dependencies", *DOWNLOAD_KEYS, **TRAINED_MODEL),
    script:
        "../../scripts/download_model_dependencies.py"
