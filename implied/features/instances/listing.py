"""Format instances for reading, and count the relations of each alignment status."""

from collections.abc import Iterable

import polars as pl

from implied.datasets.alignments import INSTANCE_KEY

type Span = tuple[int, int]


def add_word_columns(
    rows: pl.DataFrame, tokens: pl.DataFrame, passage: str, doc: str, words: dict[str, str]
) -> pl.DataFrame:
    """Add the offsets and the surface form in `passage` of each of `words`."""
    return add_surface_forms(add_offset_columns(rows, tokens, doc, words), passage, doc, words)


def add_offset_columns(
    rows: pl.DataFrame, tokens: pl.DataFrame, doc: str, words: dict[str, str]
) -> pl.DataFrame:
    """Add `{word}_start` and `{word}_end`. `words` maps each name to its token column."""
    for word, token in words.items():
        start, end = f"{word}_start", f"{word}_end"
        spans = tokens.select(**{doc: "doc", token: "token", start: "start", end: "end"})
        rows = rows.join(spans, on=[doc, token], how="left", maintain_order="left")
    return rows


def add_surface_forms(
    rows: pl.DataFrame, passage: str, doc: str, words: Iterable[str]
) -> pl.DataFrame:
    """Add each of `words` as a slice of `passage`, by its offset columns.

    This slices in Python, since Polars scans a string from its start for every row.
    """
    texts = dict(rows.select(doc, passage).filter(pl.col(doc).is_first_distinct()).rows())
    for word in words:
        spans = rows.select(doc, f"{word}_start", f"{word}_end").iter_rows()
        forms = [None if start is None else texts[key][start:end] for key, start, end in spans]
        rows = rows.with_columns(pl.Series(word, forms, pl.String))
    return rows


def locate_instances(
    alignments: pl.DataFrame, pairs: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """Return the instances with their Text, Hypothesis and candidates' offsets in the Text."""
    instances = alignments.filter(status="instance").join(
        pairs.select(*INSTANCE_KEY[:3], "text", "hypothesis"), on=INSTANCE_KEY[:3]
    )
    words = {f"text_{word}": f"{word}_token" for word in ("predicate", "argument")}
    return add_word_columns(instances.sort("instance"), tokens, "text", "doc", words)


def format_instances(
    alignments: pl.DataFrame, pairs: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """Bracket each `[predicate]` and `{argument}`. Omit whatever could bias an annotator."""
    instances = locate_instances(alignments, pairs, tokens)
    texts = instances.select(
        "text",
        pl.concat_list(r"^text_predicate_(start|end)$"),
        pl.concat_list(r"^text_argument_(start|end)$"),
    ).rows()
    hypotheses = instances.select(
        "hypothesis",
        pl.concat_list(r"^predicate_(start|end)$"),
        pl.concat_list(r"^argument_(start|end)$"),
    ).rows()
    return instances.select(
        *INSTANCE_KEY,
        "predicate",
        "role",
        "argument",
        hypothesis=pl.Series([_insert_brackets(*row) for row in hypotheses], dtype=pl.String),
        text=pl.Series([_insert_brackets(*row) for row in texts], dtype=pl.String),
    )


def count_funnel(alignments: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Return one row: the counts of pairs, of relations, and of each alignment status."""
    status = pl.col("status")
    return alignments.select(
        pairs=pl.lit(pairs["text"].count()),
        relations=pl.len(),
        aligned=(status != "unaligned").sum(),
        explicit=(status == "explicit").sum(),
        opposed=(status == "opposed").sum(),
        instances=(status == "instance").sum(),
    )


def _insert_brackets(text: str | None, predicate: Span, argument: Span) -> str | None:
    """A user's instance may have no Hypothesis, or no spans in it."""
    if text is None:
        return None
    spans = [item for item in [(predicate, "[]"), (argument, "{}")] if None not in item[0]]
    for (start, end), brackets in sorted(spans, reverse=True):
        text = text[:start] + brackets[0] + text[start:end] + brackets[1] + text[end:]
    return text.strip().replace("\n\n", " ")
