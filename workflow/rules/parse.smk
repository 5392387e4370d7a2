rule parse:
    """Parse one shard. The parse store is no rule's output, so each text is parsed once."""
    input:
        documents="work/{kind}/{name}/documents/{shard}.parquet",
        parser_receipt=PARSER_RECEIPT,
    output:
        tokens="work/{kind}/{name}/{parser}/tokens/{shard}.parquet",
    log:
        "logs/parse/{kind}/{name}/{parser}/{shard}.log",
    benchmark:
        "work/benchmarks/parse/{kind}/{name}/{parser}/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(6000 if PARSER == "stanza" else 2000),
        runtime=double_on_retry(60 if PARSER == "stanza" else 15),
    params:
        settings=make_params(
            "parse",
            "parser",
            *DOWNLOAD_KEYS,
            **PARSER_MODEL,
            store=PARSE_STORE,
            presplit=lambda wildcards: wildcards.kind == "dataset"
            and DATASETS[wildcards.name].declaration.has_candidate_sentences,
        ),
    script:
        "../../scripts/parse.py"
