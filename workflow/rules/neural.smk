rule encode:
    """Encode one shard's instances. Like the parse store, the output store is no rule's output."""
    input:
        alignments=ALIGNMENTS,
        tokens=f"{DATASET_WORK}/tokens/{{shard}}.parquet",
        receipt=ENCODER_RECEIPT,
    output:
        words=f"{DATASET_WORK}/words/{{shard}}.parquet",
        links=f"{DATASET_WORK}/links/{{shard}}.parquet",
    log:
        "logs/encode/{name}/{shard}.log",
    benchmark:
        "work/benchmarks/encode/{name}/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=double_on_retry(6000),
        runtime=double_on_retry(60),
    params:
        settings=make_params("encode", store=OUTPUT_STORE),
    script:
        "../../scripts/encode.py"


rule build_nli_pairs:
    """Build an NLI pair for each relation, and one for each whole Text-Hypothesis pair."""
    input:
        pairs=PAIRS,
        alignments=ALIGNMENTS,
        tokens=TOKENS,
        lexicon=LEXICON,
    output:
        relation_nli_pairs=RELATION_NLI_PAIRS,
        plain_nli_pairs=PLAIN_NLI_PAIRS,
    log:
        "logs/build_nli_pairs/{name}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "build_nli_pairs",
            layout=look_up_dataset("layout"),
            every_pair=lambda wildcards: wildcards.name == DATASET.key and DATASET.has_rte_split,
        ),
    script:
        "../../scripts/build_nli_pairs.py"


rule judge:
    """Score one shard of the NLI pairs with the `nli_model`."""
    input:
        relation_nli_pairs=RELATION_NLI_PAIRS,
        plain_nli_pairs=PLAIN_NLI_PAIRS,
        receipt=NLI_MODEL_RECEIPT,
    output:
        nli_scores=f"{DATASET_WORK}/nli_scores/{{shard}}.parquet",
    log:
        "logs/judge/{name}/{shard}.log",
    benchmark:
        "work/benchmarks/judge/{name}/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=double_on_retry(4000),
        runtime=double_on_retry(60),
    params:
        settings=make_params("judge", store=OUTPUT_STORE, shards=SHARD_COUNTS["dataset"]),
    script:
        "../../scripts/judge.py"


rule compute_neural_features:
    """Compute the neural recogniser's features from the parse, the corpus and the NLI scores."""
    input:
        alignments=ALIGNMENTS,
        tokens=TOKENS,
        relations=RELATIONS,
        lexicon=LEXICON,
        postings=POSTINGS,
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
        relation_nli_pairs=RELATION_NLI_PAIRS,
        plain_nli_pairs=PLAIN_NLI_PAIRS,
        nli_scores=lambda wildcards: list_nli_scores(DATASETS[wildcards.name]),
    output:
        context=CONTEXT_FEATURES,
        hypothesis=HYPOTHESIS_FEATURES,
    log:
        "logs/compute_neural_features/{name}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(3000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("compute_neural_features"),
    script:
        "../../scripts/compute_neural_features.py"
