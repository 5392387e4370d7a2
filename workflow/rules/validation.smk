# The inputs of every rule that fits the neural recogniser, apart from the labels.
NEURAL_INPUTS = {
    "pairs": expand_pool(PAIRS),
    "alignments": expand_pool(ALIGNMENTS),
    "features": expand_pool(FEATURES),
    "context": expand_pool(CONTEXT_FEATURES),
    "hypothesis": expand_pool(HYPOTHESIS_FEATURES),
    "words": expand_pool(list_shards(f"{DATASET_WORK}/words")),
    "links": expand_pool(list_shards(f"{DATASET_WORK}/links")),
}


rule cross_validate:
    """Predict the held-out folds with a forest for each feature set, on the same folds."""
    input:
        pairs=expand_pool(PAIRS),
        instances=expand_pool(INSTANCES),
        features=expand_pool(FEATURES),
    output:
        predictions=f"{FOLDS_WORK}/forests.parquet",
        shuffled=f"{FOLDS_WORK}/shuffled.parquet",
        learning=f"{FOLDS_WORK}/forest_learning.parquet",
    log:
        "logs/cross_validate/{folding}.log",
    benchmark:
        "work/benchmarks/cross_validate/{folding}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(6000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "cross_validate",
            "folds",
            "repeats",
            "seed",
            "feature_sets",
            "trees",
            "min_leaf",
            own_folds=POOL.uses_own_folds,
            datasets=list(DATASETS),
        ),
    script:
        "../../scripts/cross_validate.py"


rule validate_neural:
    """Predict the same held-out folds with the neural recogniser. It loads no encoder."""
    input:
        **NEURAL_INPUTS,
        labelled=expand_pool(INSTANCES),
    output:
        predictions=f"{FOLDS_WORK}/neural.parquet",
        learning=f"{FOLDS_WORK}/neural_learning.parquet",
    log:
        "logs/validate_neural/{folding}.log",
    benchmark:
        "work/benchmarks/validate_neural/{folding}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "validate_neural",
            "folds",
            "repeats",
            "seed",
            own_folds=POOL.uses_own_folds,
            datasets=list(DATASETS),
        ),
    script:
        "../../scripts/validate_neural.py"
