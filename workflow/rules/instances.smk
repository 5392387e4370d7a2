rule align_pairs:
    """Section 3 of the paper: find the Hypothesis relations that the Text does not state."""
    input:
        pairs=PAIRS,
        annotated_spans=ANNOTATED_SPANS,
        tokens=TOKENS,
        relations=RELATIONS,
        lexicon=LEXICON,
    output:
        alignments=ALIGNMENTS,
    log:
        "logs/align_pairs/{name}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("align_pairs", layout=look_up_dataset("layout")),
    script:
        "../../scripts/align_pairs.py"


rule instances:
    """The instances, formatted for reading."""
    input:
        alignments=expand_dataset(ALIGNMENTS),
        pairs=expand_dataset(PAIRS),
        tokens=expand_dataset(TOKENS),
    output:
        directory=directory(f"{RESULTS}/instances"),
    log:
        "logs/instances.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=double_on_retry(2000),
        runtime=double_on_retry(10),
    params:
        settings=make_params("instances", "dataset", "parser"),
    script:
        "../../scripts/instances.py"
