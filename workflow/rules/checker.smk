# The sources of each target, unless `responses` is set.
DEFAULT_RESPONSES = {
    "evaluate_checker": ["ragtruth", "bump", "summedits", "wice"],
    "train_checker": [],
    "rebuild_checker": ["ragtruth", "bump", "defacto", "summedits", "qasem", "rte1-3"],
}
RESPONSES = "work/responses/{target}.json"
SCORING_INPUTS = {"parser_receipt": PARSER_RECEIPT, "dependencies": DEPENDENCIES_RECEIPT}


localrules:
    ingest_responses,


rule ingest_responses:
    """Download or read the labelled responses of one target."""
    input:
        RUN_STAMP,
        labels=list_response_labels,
    output:
        responses=RESPONSES,
    log:
        "logs/ingest_responses/{target}.log",
    wildcard_constraints:
        target="|".join(DEFAULT_RESPONSES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(60),
    params:
        settings=make_params(
            "ingest_responses",
            *DOWNLOAD_KEYS,
            sources=list_response_sources,
            encodings=select_encodings(SETTINGS["responses"] or [], SETTINGS["encodings"]),
            fingerprint=lambda _: fingerprint_sources(*SETTINGS["responses"] or []),
        ),
    script:
        "../../scripts/ingest_responses.py"


rule evaluate_checker:
    """The model's scores on labelled responses that it never saw, from raw text, with baselines."""
    input:
        **SCORING_INPUTS,
        responses=RESPONSES.format(target="evaluate_checker"),
    output:
        directory=directory(f"{RESULTS}/checker"),
    log:
        "logs/evaluate_checker.log",
    benchmark:
        "work/benchmarks/evaluate_checker.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(240),
    params:
        settings=make_params(
            "evaluate_checker",
            "parser",
            "threshold",
            "max_responses",
            "baseline_responses",
            "bootstrap",
            "seed",
            *DOWNLOAD_KEYS,
            **PARSER_MODEL,
            **TRAINED_MODEL,
            model_name=format_sources([SETTINGS["model"]]),
            template=TEMPLATE_FINGERPRINT,
        ),
    script:
        "../../scripts/evaluate_checker.py"


rule train_checker:
    """A copy of `model` whose checker is trained further on `responses`."""
    input:
        dependencies=DEPENDENCIES_RECEIPT,
        responses=RESPONSES.format(target="train_checker"),
    output:
        directory=directory(f"{RESULTS}/trained_checker"),
    log:
        "logs/train_checker.log",
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(240),
    params:
        settings=make_params("train_checker", "seed", *DOWNLOAD_KEYS, **TRAINED_MODEL),
    script:
        "../../scripts/train_checker.py"


rule rebuild_checker:
    """A copy of `model` whose checker is trained anew, by the recipe of the shipped one."""
    input:
        **SCORING_INPUTS,
        responses=RESPONSES.format(target="rebuild_checker"),
        written=sorted((ROOT / "resources/checker").glob("*.jsonl")),
    output:
        directory=directory(f"{RESULTS}/rebuilt_checker"),
    log:
        "logs/rebuild_checker.log",
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=double_on_retry(8000),
        runtime=double_on_retry(240),
    params:
        settings=make_params(
            "rebuild_checker", "parser", *DOWNLOAD_KEYS, **PARSER_MODEL, **TRAINED_MODEL
        ),
    script:
        "../../scripts/rebuild_checker.py"
