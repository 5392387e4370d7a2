"""Build the encoder's requests for instances, and convert its outputs to tables."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np
import polars as pl

from implied.datasets.documents import hash_text
from implied.syntax.passages import build_passages, iterate_spaced_forms

TOKEN_COLUMNS = ["predicate_token", "argument_token"]

_SPANS = pl.List(pl.Int32)  # flattened: two integers per word, or per link
_REQUESTS = pl.Schema({"key": pl.UInt64(), "text": pl.String(), "words": _SPANS, "links": _SPANS})


def encode_instances(
    instances: pl.DataFrame, tokens: pl.DataFrame, encode: Callable[[pl.DataFrame], pl.DataFrame]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return each candidate word's `vector` and each pair's `attention`, for Texts in `tokens`.

    The encoder sees the text alone, so one instance's rows do not depend on the others.
    """
    texts = build_passages(tokens, instances["doc"])
    links = instances.filter(pl.col("doc").is_in(tokens["doc"].implode())).select(
        "doc", *TOKEN_COLUMNS
    )
    links = links.unique().sort(pl.all())
    words = (
        pl.concat(links.select("doc", token=word) for word in TOKEN_COLUMNS).unique().sort(pl.all())
    )
    rows = []
    for (doc,), doc_links in links.group_by("doc", maintain_order=True):
        passage = texts[doc].words
        parts = list(iterate_spaced_forms(passage))
        ends = list(accumulate(map(len, parts)))
        used, indices = np.unique(doc_links[TOKEN_COLUMNS].to_numpy().ravel(), return_inverse=True)
        spans = [edge for t in used for edge in (ends[t] - len(passage[t].form), ends[t])]
        request = ("".join(parts), spans, indices.tolist())
        rows.append((hash_text(repr(request)), *request))
    requests = pl.DataFrame(rows, _REQUESTS, orient="row")
    outputs = requests.select("key").join(encode(requests), on="key", maintain_order="left")
    return (
        words.with_columns(vector=_decode_matrix(outputs["vectors"], len(words))),
        links.with_columns(attention=_decode_matrix(outputs["attention"], len(links))),
    )


def _decode_matrix(parts: pl.Series, row_count: int) -> pl.Series:
    values = np.frombuffer(b"".join(parts), np.float16)
    return pl.Series(values.reshape(row_count, -1 if row_count else 1))
