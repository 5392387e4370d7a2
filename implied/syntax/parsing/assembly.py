"""Run a parser over documents' clean pieces, and map its tokens to document offsets."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from implied.syntax.cleaning import split_clean_pieces
from implied.syntax.tokens import TOKENS

# From clean texts to one row per token, in order: `piece` (the index of its text), `offset` and
# `length` in that text, `opens` (1 at a sentence's start), the row numbers `i` and `h` of itself
# and its head, and the token table's `form`, `lemma`, `upos`, `xpos`, `deprel` and `entity`.
Annotate = Callable[[Sequence[str]], pl.DataFrame]


def build_token_table(documents: pl.DataFrame, annotate: Annotate) -> pl.DataFrame:
    """Return the token table of `documents`, which has the columns `doc` and `text`."""
    pieces_by_document = [list(split_clean_pieces(text)) for text in documents["text"]]
    pieces = [piece for document_pieces in pieces_by_document for piece in document_pieces]
    if not pieces:
        return TOKENS.to_frame()
    tokens = annotate([piece.text for piece in pieces])
    piece_index = tokens["piece"].to_numpy()
    piece_offsets = np.cumsum([0, *(len(piece.text) for piece in pieces)])
    first_character = piece_offsets[piece_index] + tokens["offset"].to_numpy()
    last_character = first_character + tokens["length"].to_numpy() - 1
    first_row = pl.col("i").min().over("doc")
    return (
        tokens.with_columns(
            doc=documents["doc"]
            .to_numpy()
            .repeat([len(document_pieces) for document_pieces in pieces_by_document])[piece_index],
            start=np.concatenate([piece.starts for piece in pieces])[first_character],
            end=np.concatenate([piece.ends for piece in pieces])[last_character],
            lemma=pl.col("lemma").str.to_lowercase(),
        )
        .with_columns(
            token=pl.col("i") - first_row,
            head=pl.col("h") - first_row,
            sentence=(pl.col("opens") == 1).cum_sum().over("doc") - 1,
        )
        .select(TOKENS.names())
        .cast(TOKENS)
    )
