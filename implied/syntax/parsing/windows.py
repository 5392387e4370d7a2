"""Split long documents into token windows, for work whose memory grows with document length."""

from collections.abc import Iterator

import polars as pl


def split_token_windows(tokens: pl.DataFrame, size: int, margin: int) -> Iterator[pl.DataFrame]:
    """Yield one table of all documents of up to `size` tokens, then each longer one's windows.

    A window consists of whole sentences, renumbered from 0. Each token has `own` true in exactly
    one window, where it has at least `margin` tokens of context on each side if the document does.
    """
    is_long = pl.len().over("doc") > size
    if len(short_documents := tokens.filter(~is_long)):
        yield short_documents.with_columns(own=True)
    for _, document in tokens.filter(is_long).group_by("doc", maintain_order=True):
        sentence = document["sentence"]

        def find_sentence_start(token: int, sentence: pl.Series = sentence) -> int:
            """Return the index of the first token of the sentence that contains `token`."""
            if token >= len(sentence):
                return len(sentence)
            return int(sentence.search_sorted(sentence[max(token, 0)], "left"))

        for offset in range(0, len(document), size):
            start, end = find_sentence_start(offset), find_sentence_start(offset + size)
            first = find_sentence_start(start - margin)
            last = sentence.search_sorted(sentence[min(end + margin, len(sentence) - 1)], "right")
            yield document[first:last].with_columns(
                pl.col("token", "head") - first,
                pl.col("sentence") - sentence[first],
                own=pl.col("token").is_between(start, end, closed="left"),
            )
