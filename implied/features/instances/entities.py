"""Instances from gold clusters: each nominalization with each other entity of its document."""

import polars as pl

from implied.datasets.alignments import ALIGNMENTS
from implied.datasets.pairs import PAIR
from implied.features.instances.alignment import find_closest_occurrences
from implied.features.instances.heads import find_span_heads
from implied.syntax.relations.extraction import find_predicates
from implied.syntax.relations.trees import NOUNS


def find_phrase_heads(
    pairs: pl.DataFrame, phrases: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """Add each phrase's `doc`, and its head's `token`, `lemma` and `upos`."""
    joined = phrases.join(
        pairs.select(*PAIR, "text_hash", doc="text_doc"), on=PAIR, maintain_order="left"
    )
    heads = find_span_heads(joined.select("doc", low="start", high="end"), tokens)
    return joined.hstack(heads.select("token", "lemma", "upos")).drop_nulls("token")


def build_entity_instances(
    pairs: pl.DataFrame,
    phrases: pl.DataFrame,
    tokens: pl.DataFrame,
    relations: pl.DataFrame,
    lexicon: pl.DataFrame,
) -> pl.DataFrame:
    """The alignment table, with the two phrases' offsets in the Text for the key.

    An entity is taken at its closest noun-headed mention. The relation is `explicit` if the
    extractor links the nominalization to any mention of it.
    """
    mentions = find_phrase_heads(pairs, phrases, tokens)
    nouns = mentions.filter(pl.col("upos").is_in(NOUNS))
    nouns = nouns.unique([*PAIR, "token"], keep="first", maintain_order=True)
    verbs = find_predicates(tokens, lexicon).unique(["doc", "token"], keep="first")
    predicates = nouns.join(verbs, on=["doc", "token"], maintain_order="left").select(
        *PAIR,
        "text_hash",
        "doc",
        "predicate",
        predicate_cluster="cluster",
        predicate_token="token",
        predicate_start="start",
        predicate_end="end",
    )
    entity = [*PAIR, "cluster"]
    queries = (
        predicates.join(nouns.select(entity).unique(), on=PAIR)
        .filter(pl.col("cluster") != pl.col("predicate_cluster"))
        .sort(*PAIR, "predicate_token", "cluster")
        .with_row_index("instance")
    )
    arguments = nouns.select(
        *entity,
        argument_token="token",
        argument="lemma",
        argument_start="start",
        argument_end="end",
    )
    closest = find_closest_occurrences(
        queries.select("instance", "predicate_token", matched="predicate"),
        queries.join(arguments, on=entity).select("instance", "argument_token"),
    )
    explicit = (
        relations.join(mentions, left_on=["doc", "argument_token"], right_on=["doc", "token"])
        .select(*entity, "predicate_token", status=pl.lit("explicit"))
        .unique()
    )
    return (
        queries.join(closest.select("instance", "argument_token"), on="instance")
        .join(arguments, on=[*entity, "argument_token"])
        .join(explicit, on=[*entity, "predicate_token"], how="left")
        .with_columns(
            pl.col("status").fill_null("instance"),
            hypothesis_doc=None,
            hypothesis_predicate=None,
            hypothesis_argument=None,
            role=None,
        )
        .sort("instance")
        .select(ALIGNMENTS.names())
        .cast(ALIGNMENTS)
    )
