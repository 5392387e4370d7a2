"""The token table, which every parser writes and every later stage reads."""

import polars as pl

TOKENS = pl.Schema(
    {
        "doc": pl.UInt64,  # the hash of the document's text
        "token": pl.Int32,  # index in the document, from 0
        "sentence": pl.Int32,  # index of the sentence in the document, from 0
        "start": pl.Int32,  # character offsets into the original text; `end` is exclusive
        "end": pl.Int32,
        "form": pl.String,
        "lemma": pl.String,  # lower case
        "upos": pl.String,
        "xpos": pl.String,  # Penn Treebank tag
        "head": pl.Int32,  # the head's `token`; a root is its own head
        "deprel": pl.String,  # Universal Dependencies label
        "entity": pl.String,  # OntoNotes named-entity type, or null
    }
)


def number_rows(tokens: pl.DataFrame) -> pl.DataFrame:
    """Add `i`, the row number, and `h`, the row of the head, so that one key walks any tree.

    Each document's rows must be together and in order, as in every token table.
    """
    row = pl.int_range(pl.len(), dtype=pl.Int32)
    return tokens.with_columns(i=row, h=row + pl.col("head") - pl.col("token"))


def gather_column(column: str, row: str | pl.Expr = "h") -> pl.Expr:
    """Return the value of `column` at the index `row` of a numbered table; by default, the head."""
    return pl.col(column).gather(row)


def has_child(condition: pl.Expr) -> pl.Expr:
    """Return whether any dependent of each token in a numbered table meets `condition`."""
    return pl.col("i").is_in(pl.col("h").filter(condition & (pl.col("h") != pl.col("i"))).implode())


def follow_pointers(tokens: pl.DataFrame, pointer: pl.Expr) -> pl.Series:
    """Return the fixed point of each row's chain of `pointer` indices.

    Pointer doubling takes log(n) steps and no recursion, however long a chain is.
    """
    rows = tokens.select(pointer).to_series()
    for _ in range(len(rows).bit_length()):
        next_rows = rows.gather(rows)
        if next_rows.equals(rows):
            break
        rows = next_rows
    return rows


def find_first_child(tokens: pl.DataFrame, condition: pl.Expr) -> pl.Series:
    """Return the index of each row's leftmost dependent that meets `condition`, or null."""
    children = tokens.select("i", "h").filter(
        tokens.select(condition & (pl.col("h") != pl.col("i"))).to_series()
    )
    children = children.filter(pl.col("h").is_first_distinct())
    first_children = pl.repeat(None, len(tokens), dtype=pl.Int32, eager=True)
    return first_children.scatter(children["h"], children["i"])
