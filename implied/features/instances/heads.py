"""Find the head word of an annotated span."""

import polars as pl

_BUCKET_SIZE = 64  # characters


def find_span_heads(spans: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """For each row of `doc`, `low` and `high`, the token row of its head; nulls if it has none.

    The head is a word whose own head is outside the span: the last, if there are several.
    """
    spans = spans.select("doc", "low", "high").with_row_index("span")
    # A join on `doc` alone would pair each span with every token of a long text.
    bucketed = spans.drop_nulls().with_columns(bucket=_list_buckets("low", "high"))
    inside = (
        bucketed.explode("bucket")
        .join(
            tokens.with_columns(bucket=_list_buckets("start", "end")).explode("bucket"),
            on=["doc", "bucket"],
        )
        .filter(pl.col("end") > pl.col("low"), pl.col("start") < pl.col("high"))
    )
    token, head = pl.col("token"), pl.col("head")
    is_subtree_root = (head == token) | ~head.is_between(token.min(), token.max()).over("span")
    is_content_word = ~pl.col("upos").is_in(
        ["PUNCT", "ADP", "DET", "PART", "AUX", "CCONJ", "SCONJ"]
    )
    heads = inside.sort("span", is_content_word, is_subtree_root, token).unique("span", keep="last")
    return (spans.select("span").join(heads, on="span", how="left", maintain_order="left")).select(
        tokens.columns
    )


def _list_buckets(start: str, end: str) -> pl.Expr:
    return pl.int_ranges(pl.col(start) // _BUCKET_SIZE, pl.col(end) // _BUCKET_SIZE + 1)


def find_annotated_heads(
    rows: pl.DataFrame, tokens: pl.DataFrame, span: str, doc: str
) -> pl.DataFrame:
    """Return the heads of the spans in the columns `{span}_start` and `{span}_end`."""
    return find_span_heads(rows.select(doc=doc, low=f"{span}_start", high=f"{span}_end"), tokens)
