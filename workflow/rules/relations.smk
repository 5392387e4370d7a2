rule read_lexicon:
    """Read NOMLEX into a table."""
    input:
        list_stamps("work/lexicon"),
        list_receipts([SETTINGS["nomlex"]]),
    output:
        lexicon=LEXICON,
    log:
        "logs/read_lexicon.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(500),
        runtime=double_on_retry(5),
    params:
        settings=make_params(
            "read_lexicon",
            "nomlex",
            *DOWNLOAD_KEYS,
            fingerprint=fingerprint_contents([SETTINGS["nomlex"]]),
        ),
    script:
        "../../scripts/read_lexicon.py"


rule extract_relations:
    """Extract the explicit relations of the corpus, the Texts and the Hypotheses alike."""
    input:
        tokens=rules.parse.output.tokens,
        lexicon=LEXICON,
    output:
        relations="work/{kind}/{name}/{parser}/relations/{shard}.parquet",
    log:
        "logs/extract_relations/{kind}/{name}/{parser}/{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(1000),
        runtime=double_on_retry(5),
    params:
        settings=make_params("extract_relations"),
    script:
        "../../scripts/extract_relations.py"
