TRAINING_INPUTS = {
    "paper": {
        "labelled": expand_pool(INSTANCES),
        "pairs": expand_pool(PAIRS),
        "features": expand_pool(FEATURES),
    },
    "neural": {
        **NEURAL_INPUTS,
        "labelled": expand_pool(LABELLED_RELATIONS),
        "encoder": ENCODER_RECEIPT,
        "nli_model": NLI_MODEL_RECEIPT,
    },
}
TRAINING_KEYS = {"paper": ["trees", "min_leaf"], "neural": ["cache"]}


rule train:
    """A recogniser trained on all the labelled data, for `predict` and `discover`."""
    input:
        **TRAINING_INPUTS[RECOGNIZER],
        lexicon=LEXICON,
        postings=POSTINGS,
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
    output:
        directory=directory(f"{RESULTS}/model"),
    log:
        "logs/train.log",
    benchmark:
        "work/benchmarks/train.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "train",
            "seed",
            *TRAINING_KEYS[RECOGNIZER],
            recognizer=RECOGNIZER,
            own_folds=POOL.uses_own_folds,
            sources=[dataset.sources for dataset in DATASETS.values()],
            layouts=[dataset.layout for dataset in DATASETS.values()],
            described={
                "corpus": ORIGIN["corpus"],
                "nomlex": (
                    "lexicon.parquet"
                    if list_user_paths([SETTINGS["nomlex"]])
                    else SETTINGS["nomlex"]
                ),
                "parser": PARSER,
                "parser_model": SETTINGS[PARSER_KEYS[PARSER][0]],
                "local_stanza_models": bool(PARSER_MODEL.get("stanza_models")),
            },
        ),
    script:
        "../../scripts/train.py"


rule fact_check:
    """Out-of-fold scores on a data set that labels every relation of its Hypotheses."""
    input:
        **NEURAL_INPUTS,
        labelled=expand_pool(LABELLED_RELATIONS),
    output:
        directory=directory(f"{RESULTS}/fact_check"),
    log:
        "logs/fact_check.log",
    benchmark:
        "work/benchmarks/fact_check.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "fact_check",
            "folds",
            "repeats",
            "seed",
            "bootstrap",
            own_folds=POOL.uses_own_folds,
            datasets=list(DATASETS),
            origin=ORIGIN | TRAINING_ORIGIN,
        ),
    script:
        "../../scripts/fact_check.py"
