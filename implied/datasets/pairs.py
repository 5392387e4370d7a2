"""The table of pairs, which every kind of data set is read into."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

lazy import polars as pl

lazy from implied.datasets.documents import Document, hash_text

PAIR = ["file", "pair_id"]
FOCUS = ["focus_start", "focus_end"]


@dataclass(frozen=True)
class Pair:
    """A Text and its Hypothesis. `build_pair_table` describes the fields."""

    file: str
    pair_id: str
    text: str | None
    hypothesis: str | None
    split: str | None = None
    entailed: bool | None = None
    focus: tuple[int, int] | None = None
    topic: str | None = None
    h_id: str | None = None
    doc_id: str | None = None
    s_id: str | None = None
    domain: str | None = None


def build_pair_table(pairs: Iterable[Pair]) -> pl.DataFrame:
    """Return a row for each pair, with the hashes that key its labels and its parses."""
    rows = []
    for pair in pairs:
        passages = (pair.text, pair.hypothesis)
        pair_hash = hash_text("\n".join(passage or "" for passage in passages))
        # The prefix stops a spreadsheet from reading the hash as a number.
        key = (pair.file, pair.pair_id, f"h{pair_hash:016x}")
        docs = (None if passage is None else hash_text(passage) for passage in passages)
        focus = pair.focus or (0, len(pair.text or ""))
        ids = (pair.topic, pair.h_id, pair.doc_id, pair.s_id, pair.domain)
        rows.append((*key, pair.split, pair.entailed, *passages, *docs, *focus, *ids))
    schema = {
        "file": pl.String,  # or the topic, in a data set of topics
        "pair_id": pl.String,
        "text_hash": pl.String,  # of Text and Hypothesis together; part of a label's key
        "split": pl.String,  # "dev", "test" or null
        "entailed": pl.Boolean,  # null where it is not known
        "text": pl.String,  # null for a row that has no candidate sentence
        "hypothesis": pl.String,
        "text_doc": pl.UInt64,
        "hypothesis_doc": pl.UInt64,
        "focus_start": pl.Int32,  # the part of the Text that is classified; the rest is its context
        "focus_end": pl.Int32,
        "topic": pl.String,  # pairs of one topic stay in one fold
        "h_id": pl.String,  # the ids of a candidate sentence, for answer files
        "doc_id": pl.String,
        "s_id": pl.String,
        "domain": pl.String,  # the kind of text, if the data set states it
    }
    return pl.DataFrame(rows, schema=schema, orient="row")


def list_passages(pairs: pl.DataFrame) -> Iterator[Document]:
    """Yield the distinct Texts and Hypotheses, as documents to parse."""
    for part in ("text", "hypothesis"):
        distinct = pairs.drop_nulls(part).unique(f"{part}_doc", keep="first", maintain_order=True)
        for file, pair_id, text in distinct.select(*PAIR, part).iter_rows():
            yield Document(f"{file}/{pair_id}/{part}", text)


def is_in_focus() -> pl.Expr:
    """Whether a token, joined to a pair, starts between `focus_start` and `focus_end`."""
    return pl.col("start").is_between("focus_start", "focus_end", closed="left")


def normalize_unicode(text: str) -> str:
    """Return the NFC form, so that a decomposed copy of a file has the same label keys."""
    return unicodedata.normalize("NFC", text)
