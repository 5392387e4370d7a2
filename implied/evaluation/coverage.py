"""The two features of the paper's RTE system."""

import polars as pl

from implied.datasets.pairs import FOCUS, PAIR, is_in_focus
from implied.syntax.relations.extraction import list_word_names

_CONTENT_TAGS = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"]


def compute_lexical_coverage(
    pairs: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.Series:
    """Return the fraction of each Hypothesis's content words that occur in its Text's focus.

    Words match by lemma or by nominalization.
    """
    names = list_word_names(tokens, lexicon)
    content = names.filter(pl.col("upos").is_in(_CONTENT_TAGS)).select(
        "token", "name", hypothesis_doc="doc"
    )
    text_words = (
        pairs.select("text_doc", *FOCUS).unique().join(names, left_on="text_doc", right_on="doc")
    )
    in_text = (
        text_words.filter(is_in_focus())
        .select("text_doc", *FOCUS, "name", is_present=True)
        .unique()
    )
    words = (
        pairs.select(*PAIR, *FOCUS, "text_doc", "hypothesis_doc")
        .join(content, on="hypothesis_doc")
        .join(in_text, on=["text_doc", *FOCUS, "name"], how="left")
        .group_by(*PAIR, "token")
        .agg(covered=pl.col("is_present").any())
    )
    return _compute_covered_fraction(pairs, words)


def compute_relation_coverage(
    pairs: pl.DataFrame, alignments: pl.DataFrame, implied: pl.Series
) -> pl.Series:
    """Return the fraction of each Hypothesis's relations that are explicit or in `implied`."""
    covered = (pl.col("status") == "explicit") | pl.col("instance").is_in(implied.implode())
    return _compute_covered_fraction(pairs, alignments.with_columns(covered=covered))


def _compute_covered_fraction(pairs: pl.DataFrame, items: pl.DataFrame) -> pl.Series:
    """Return the mean of `covered` per pair, or 0 for a pair with no `items`."""
    fractions = items.group_by(PAIR).agg(pl.mean("covered"))
    return pairs.join(fractions, on=PAIR, how="left", maintain_order="left")["covered"].fill_null(0)
