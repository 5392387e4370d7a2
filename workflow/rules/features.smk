rule compute_features:
    """Table 2 of the paper, and the user's own features."""
    input:
        alignments=ALIGNMENTS,
        tokens=TOKENS,
        relations=RELATIONS,
        lexicon=LEXICON,
        postings=POSTINGS,
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
    output:
        features=FEATURES,
    log:
        "logs/compute_features/{name}.log",
    benchmark:
        "work/benchmarks/compute_features/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("compute_features", "feature_sets", files=FEATURE_FINGERPRINTS),
    script:
        "../../scripts/compute_features.py"


rule features:
    """The feature table."""
    input:
        alignments=expand_dataset(ALIGNMENTS),
        features=expand_dataset(FEATURES),
    output:
        directory=directory(f"{RESULTS}/features"),
    log:
        "logs/features.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(500),
        runtime=double_on_retry(5),
    params:
        settings=make_params("features", origin=ORIGIN),
    script:
        "../../scripts/features.py"
