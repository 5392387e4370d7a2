rule cv:
    """Table 3 of the paper."""
    input:
        instances=expand_dataset(INSTANCES),
        alignments=expand_dataset(ALIGNMENTS),
        tokens=expand_dataset(TOKENS),
        predictions=list_fold_outputs("predictions", FOLDINGS),
        shuffled=list_fold_outputs("shuffled", FOLDINGS),
        learning=list_fold_outputs("learning", FOLDINGS),
    output:
        directory=directory(f"{RESULTS}/cv"),
    log:
        "logs/cv.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "cv", "bootstrap", "seed", foldings=FOLDINGS, origin=ORIGIN | TRAINING_ORIGIN
        ),
    script:
        "../../scripts/cv.py"


rule rte:
    """Table 4 of the paper. Its folds are always grouped, so that no pair's own labels score it."""
    input:
        pairs=expand_dataset(PAIRS),
        tokens=expand_dataset(TOKENS),
        alignments=expand_dataset(ALIGNMENTS),
        instances=expand_pool(INSTANCES),
        lexicon=LEXICON,
        predictions=list_fold_outputs("predictions", "grouped"),
        plain_nli_pairs=expand_dataset(PLAIN_NLI_PAIRS) if HAS_NLI_BASELINE else [],
        nli_scores=list_nli_scores(DATASET) if HAS_NLI_BASELINE else [],
    output:
        directory=directory(f"{RESULTS}/rte"),
    log:
        "logs/rte.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "rte",
            "bootstrap",
            "seed",
            has_candidate_sentences=DATASET.declaration.has_candidate_sentences,
            origin=ORIGIN | TRAINING_ORIGIN,
        ),
    script:
        "../../scripts/rte.py"


rule corpus_size:
    """The gain from features 1, 2 and 12 against the corpus's size, on the data set's own folds."""
    input:
        alignments=expand_dataset(ALIGNMENTS),
        tokens=expand_dataset(TOKENS),
        relations=expand_dataset(RELATIONS),
        instances=expand_dataset(INSTANCES),
        features=expand_dataset(FEATURES),
        lexicon=LEXICON,
        postings=POSTINGS,
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
        documents=rules.ingest_corpus.output.shards,
    output:
        directory=directory(f"{RESULTS}/corpus_size"),
    log:
        "logs/corpus_size.log",
    benchmark:
        "work/benchmarks/corpus_size.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(6000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "corpus_size",
            "folds",
            "repeats",
            "seed",
            "corpus",
            "trees",
            "min_leaf",
            "bootstrap",
            own_folds=True,
            folding=FOLDINGS[0],
            origin=ORIGIN,
        ),
    script:
        "../../scripts/corpus_size.py"


rule coreference:
    """The rule-based coreference's scores against the data set's gold clusters."""
    input:
        pairs=expand_dataset(PAIRS),
        annotated_spans=expand_dataset(ANNOTATED_SPANS),
        tokens=expand_dataset(TOKENS),
    output:
        directory=directory(f"{RESULTS}/coreference"),
    log:
        "logs/coreference.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("coreference", origin=ORIGIN),
    script:
        "../../scripts/coreference.py"
