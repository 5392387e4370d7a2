rule count_shard:
    """Count the relations and words of one corpus shard."""
    input:
        tokens=f"{CORPUS_WORK}/tokens/{{shard}}.parquet",
        relations=f"{CORPUS_WORK}/relations/{{shard}}.parquet",
    output:
        postings=f"{CORPUS_WORK}/postings/{{shard}}.parquet",
        unigrams=f"{CORPUS_WORK}/unigrams/{{shard}}.parquet",
    log:
        "logs/count_shard/{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(5),
    params:
        settings=make_params("count_shard"),
    script:
        "../../scripts/count_shard.py"


rule sum_counts:
    """Sum the counts of all shards."""
    input:
        postings=POSTINGS,
        unigrams=list_shards(f"{CORPUS_WORK}/unigrams"),
    output:
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
    log:
        "logs/sum_counts.log",
    benchmark:
        "work/benchmarks/sum_counts.tsv"
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=double_on_retry(4000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("sum_counts"),
    script:
        "../../scripts/sum_counts.py"


rule corpus:
    """The corpus's explicit relations and counts."""
    input:
        counts=rules.ingest_corpus.output.counts,
        documents=rules.ingest_corpus.output.shards,
        relations=list_shards(f"{CORPUS_WORK}/relations"),
        relation_counts=RELATION_COUNTS,
        unigrams=UNIGRAMS,
    output:
        directory=directory(f"{RESULTS}/corpus"),
    log:
        "logs/corpus.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(15),
    params:
        settings=make_params("corpus", "corpus", "parser", "nomlex", **PARSER_MODEL),
    script:
        "../../scripts/corpus.py"
