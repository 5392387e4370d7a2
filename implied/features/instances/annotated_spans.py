"""Turn annotated spans into instances."""

import polars as pl

from implied.datasets.alignments import ALIGNMENTS
from implied.datasets.pairs import PAIR
from implied.errors import ImpliedError
from implied.features.instances.alignment import IN_HYPOTHESIS, find_in_text
from implied.features.instances.heads import find_annotated_heads
from implied.syntax.relations.extraction import find_predicates

_OFFSETS = [f"{word}_{edge}" for word in ("predicate", "argument") for edge in ("start", "end")]


def build_annotated_instances(
    pairs: pl.DataFrame, spans: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.DataFrame:
    """Return the alignment table of `spans` in Texts. Every row has the status `instance`."""
    rows = _join_hypothesis_heads(pairs, spans, tokens)
    predicate, argument = (
        find_annotated_heads(rows, tokens, word, "text_doc") for word in ("predicate", "argument")
    )
    has_distinct_heads = (predicate["token"] != argument["token"]).fill_null(False)
    for file, pair_id in rows.filter(~has_distinct_heads).select(PAIR).rows():
        raise ImpliedError(f"{file}, id {pair_id}: the two spans must have different head words.")
    return (
        rows.with_columns(
            **{offset: f"hypothesis_{offset}" for offset in _OFFSETS},
            predicate_token=predicate["token"],
            argument_token=argument["token"],
            predicate=_get_predicate_names(predicate, tokens, lexicon),
            argument=argument["lemma"],
            role=None,
            status=pl.lit("instance"),
        )
        .select(ALIGNMENTS.names())
        .cast(ALIGNMENTS)
    )


def align_annotated_relations(
    pairs: pl.DataFrame,
    spans: pl.DataFrame,
    tokens: pl.DataFrame,
    relations: pl.DataFrame,
    lexicon: pl.DataFrame,
) -> pl.DataFrame:
    """Return the alignment table of `spans` in Hypotheses, aligned as extracted relations are."""
    rows = _join_hypothesis_heads(pairs, spans, tokens)
    predicate, argument = (
        find_annotated_heads(rows, tokens, f"hypothesis_{word}", "hypothesis_doc")
        for word in ("predicate", "argument")
    )
    extracted = relations.rename(IN_HYPOTHESIS).select(*IN_HYPOTHESIS.values(), "role", "negated")
    queries = (
        rows.with_columns(
            **{offset: f"hypothesis_{offset}" for offset in _OFFSETS},
            predicate=_get_predicate_names(predicate, tokens, lexicon),
            lemma=predicate["lemma"],
            argument=argument["lemma"],
        )
        .join(extracted, on=list(IN_HYPOTHESIS.values()), how="left", maintain_order="left_right")
        .with_columns(pl.col("role").fill_null("unspecified"), pl.col("negated").fill_null(False))
    )
    return find_in_text(queries, tokens, relations, lexicon)


def _join_hypothesis_heads(
    pairs: pl.DataFrame, spans: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    rows = pairs.join(spans, on=PAIR, maintain_order="left").with_row_index("instance")
    prefixes = ("hypothesis_predicate", "hypothesis_argument")
    heads = {
        span: find_annotated_heads(rows, tokens, span, "hypothesis_doc")["token"]
        for span in prefixes
    }
    return rows.with_columns(**heads, doc="text_doc")


def _get_predicate_names(
    words: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.Series:
    """Return each word's verb if it is a nominalization, and otherwise its lemma."""
    verbs = find_predicates(tokens, lexicon).unique(["doc", "token"], keep="first")
    joined = words.join(verbs, on=["doc", "token"], how="left", maintain_order="left")
    return joined["predicate"].fill_null(joined["lemma"])
