rule ingest_corpus:
    """Shard the corpus. Its files are too many to be inputs, so the params fingerprint them."""
    input:
        list_stamps(CORPUS_ROOT),
        list_receipts(SETTINGS["corpus"]),
    output:
        shards=list_shards(f"{CORPUS_ROOT}/documents"),
        counts=f"{CORPUS_ROOT}/counts.json",
    log:
        "logs/ingest_corpus.log",
    benchmark:
        "work/benchmarks/ingest_corpus.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "ingest_corpus",
            "corpus",
            "max_skipped",
            *DOWNLOAD_KEYS,
            shards=SHARD_COUNTS["corpus"],
            fingerprint=lambda _: fingerprint_sources(*SETTINGS["corpus"]),
        ),
    script:
        "../../scripts/ingest_corpus.py"


rule ingest_dataset:
    """Read the Text-Hypothesis pairs, and shard their passages."""
    input:
        list_stamps("work/dataset/{name}"),
        lambda wildcards: list_receipts(DATASETS[wildcards.name].sources),
    output:
        shards=list_shards("work/dataset/{name}/documents"),
        pairs=PAIRS,
        annotated_spans=ANNOTATED_SPANS,
    log:
        "logs/ingest_dataset/{name}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "ingest_dataset",
            *DOWNLOAD_KEYS,
            shards=SHARD_COUNTS["dataset"],
            dataset=look_up_dataset("sources"),
            encodings=look_up_dataset("encodings"),
            fingerprint=look_up_dataset("pairs_fingerprint"),
        ),
    script:
        "../../scripts/ingest_dataset.py"
