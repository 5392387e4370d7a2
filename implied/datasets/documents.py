"""The document record, and its hash."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

DOCUMENTS = pl.Schema({"doc": pl.UInt64, "doc_id": pl.String, "text": pl.String, "tree": pl.String})


class Document(NamedTuple):
    """A text to parse. `doc_id` is for users; the tables are keyed by `doc`."""

    doc_id: str
    text: str
    tree: str | None = None  # CoNLL-U, for a document that is already parsed

    @property
    def doc(self) -> int:
        """The hash of the content, so that duplicates are parsed once."""
        return hash_text(self.text if self.tree is None else self.tree)


def hash_text(text: str) -> int:
    """Return the first 8 bytes of the SHA-256 of `text`, as an unsigned integer."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def build_document_table(documents: Iterable[Document]) -> pl.DataFrame:
    """Return a row for each document, with the schema `DOCUMENTS`."""
    rows = [(document.doc, *document) for document in documents]
    return pl.DataFrame(rows, schema=DOCUMENTS, orient="row")
