"""Texts that are known to crash or stall spaCy and Stanza."""

import json

HARD_TEXTS = {
    "table": "\n".join(f"Shr {n} cts vs {n + 1} cts   Net {n},000 vs {n},500" for n in range(400)),
    "no punctuation": "the firm sold a mill " * 4_000,
    "unbroken run": "The firm sold " + "a:!" * 100_000 + " today.",
    "conjuncts": "The firm sold " + ", ".join(f"mill{n}" for n in range(2_000)) + " and a drug.",
    "controls": "The\x00 firm\x07 so\xadld\x1b the\x7f mill.\x0c\x85",
    "no words": "\u200b\x00",
    "no relations": "Yes.",
}


def write_hard_corpus(path):
    """Write `HARD_TEXTS`, a lone surrogate and an empty document as JSON Lines."""
    texts = HARD_TEXTS | {"surrogate": "The firm sold the mill. \ud800", "empty": ""}
    path.write_text("\n".join(json.dumps({"id": name, "text": t}) for name, t in texts.items()))
    return path


def check_hard_corpus(run):
    sold = run.read_relations().filter(predicate="sell")
    assert {"no punctuation", "controls", "surrogate"} <= set(sold["doc_id"])
    assert run.parsed == len(HARD_TEXTS) + 1
