rule ingest_pairs:
    """Read and shard `pairs`. work/predict has no key: the stores keep what is expensive."""
    input:
        list_stamps("work/predict"),
    output:
        input_pairs="work/predict/given.parquet",
        shards=list_shards("work/predict/pairs"),
    log:
        "logs/ingest_pairs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "ingest_pairs",
            "pairs",
            shards=SHARD_COUNTS["predict"],
            fingerprint=lambda _: fingerprint_sources(SETTINGS["pairs"]),
        ),
    script:
        "../../scripts/ingest_pairs.py"


rule predict_shard:
    """Parse, encode and score one shard of the pairs."""
    input:
        parser_receipt=PARSER_RECEIPT,
        dependencies=DEPENDENCIES_RECEIPT,
        pairs="work/predict/pairs/{shard}.parquet",
    output:
        relations="work/predict/relations/{shard}.parquet",
        candidate_spans="work/predict/candidate_spans/{shard}.parquet",
        notes="work/predict/notes/{shard}.parquet",
    log:
        "logs/predict_shard/{shard}.log",
    benchmark:
        "work/benchmarks/predict_shard/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=double_on_retry(6000),
        runtime=double_on_retry(240),
    params:
        settings=make_params(
            "predict_shard", "parser", *DOWNLOAD_KEYS, **PARSER_MODEL, **TRAINED_MODEL
        ),
    script:
        "../../scripts/predict_shard.py"


rule predict:
    """The score, the unsupported spans and the relations of each Hypothesis in `pairs`."""
    input:
        input_pairs=rules.ingest_pairs.output.input_pairs,
        relations=list_shards("work/predict/relations"),
        candidate_spans=list_shards("work/predict/candidate_spans"),
        notes=list_shards("work/predict/notes"),
    output:
        directory=directory(f"{RESULTS}/predict"),
    log:
        "logs/predict.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "predict",
            "pairs",
            "threshold",
            "bootstrap",
            "seed",
            source=format_sources([SETTINGS["pairs"]]),
            model=format_sources([SETTINGS["model"]]),
            is_example="pairs" in SETTINGS["examples"],
            template=TEMPLATE_FINGERPRINT,
        ),
    script:
        "../../scripts/predict.py"
