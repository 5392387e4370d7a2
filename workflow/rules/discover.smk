rule ingest_documents:
    """Read and shard `documents`."""
    input:
        list_stamps("work/discover"),
    output:
        listing="work/discover/listing.parquet",
        skipped="work/discover/skipped.json",
        shards=list_shards("work/discover/documents"),
    log:
        "logs/ingest_documents.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "ingest_documents",
            "documents",
            "max_skipped",
            shards=SHARD_COUNTS["discover"],
            fingerprint=lambda _: fingerprint_sources(*SETTINGS["documents"]),
        ),
    script:
        "../../scripts/ingest_documents.py"


rule discover_shard:
    """Parse and encode one shard of the documents, and score their candidates."""
    input:
        parser_receipt=PARSER_RECEIPT,
        dependencies=DEPENDENCIES_RECEIPT,
        documents="work/discover/documents/{shard}.parquet",
    output:
        relations="work/discover/relations/{shard}.parquet",
    log:
        "logs/discover_shard/{shard}.log",
    benchmark:
        "work/benchmarks/discover_shard/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=double_on_retry(6000),
        runtime=double_on_retry(240),
    params:
        settings=make_params(
            "discover_shard", "top", "parser", *DOWNLOAD_KEYS, **PARSER_MODEL, **TRAINED_MODEL
        ),
    script:
        "../../scripts/discover_shard.py"


rule discover:
    """For each predicate in `documents`, the arguments that its document implies."""
    input:
        listing=rules.ingest_documents.output.listing,
        skipped=rules.ingest_documents.output.skipped,
        documents=rules.ingest_documents.output.shards,
        relations=list_shards("work/discover/relations"),
    output:
        directory=directory(f"{RESULTS}/discover"),
    log:
        "logs/discover.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params(
            "discover",
            "documents",
            "threshold",
            source=format_sources(SETTINGS["documents"]),
            model=format_sources([SETTINGS["model"]]),
            is_example="documents" in SETTINGS["examples"],
            template=TEMPLATE_FINGERPRINT,
        ),
    script:
        "../../scripts/discover.py"
