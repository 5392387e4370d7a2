"""Decode a claim's word logits into spans of the Hypothesis."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from implied.datasets.responses import Span
from implied.models.checker.claims import Claim
from implied.models.checker.scoring import ClaimLogits

_LOGIT_MARGIN = 2  # a word is in a span if its logit is within this of the claim's highest
_MAX_GAP = 2  # words; spans that are this close are joined
_EDGE_PUNCTUATION = ".,;:!?\"'()*_`"
_EVIDENCE_WINDOW = 5  # words to either side of a span


def decode_spans(claim: Claim, logits: ClaimLogits, hypothesis: str) -> Iterator[tuple[Span, Span]]:
    """Yield the spans that are wrong if `claim` is, each with its evidence's span in the Text."""
    is_selected = logits.words >= logits.words.max() - _LOGIT_MARGIN
    selected = np.flatnonzero(is_selected)
    run_ids = np.cumsum(np.diff(selected, prepend=selected[0]) > _MAX_GAP + 1)
    words = claim.request.claim.split()
    for _, run in groupby(range(len(selected)), key=run_ids.__getitem__):
        indices = selected[list(run)]
        first, last = indices[0], indices[-1]
        start, end = _trim(hypothesis, claim.word_spans[first][0], claim.word_spans[last][1])
        if start >= end:  # only words that were inserted, such as a table's column name
            start, end = claim.word_spans[0][0], claim.word_spans[-1][1]
        is_contradicted = logits.contradiction[indices].mean() > 0
        window = " ".join(words[max(0, first - _EVIDENCE_WINDOW) : last + 1 + _EVIDENCE_WINDOW])
        yield (
            Span(start, end, "contradicted" if is_contradicted else "absent"),
            claim.text_index.locate_best_statement(window, claim.request.nli_hypothesis),
        )


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    content = text[start:end].strip(_EDGE_PUNCTUATION + " \n") or text[start:end]
    start = text.index(content, start)
    return start, start + len(content)
