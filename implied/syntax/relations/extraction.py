"""The one relation extractor, for the corpus, the Text and the Hypothesis."""

import polars as pl

from implied.syntax.relations.extensions import extend_links
from implied.syntax.relations.nominalizations import (
    find_nominal_links,
    find_nominal_predicates,
    find_participant_links,
)
from implied.syntax.relations.subjects import find_subjects
from implied.syntax.relations.trees import annotate_tree, i, lemma, rel, select_where, upos
from implied.syntax.relations.verbs import find_verb_links
from implied.syntax.tokens import has_child

RELATIONS = pl.Schema(
    {
        "doc": pl.UInt64,
        "predicate_token": pl.Int32,
        "argument_token": pl.Int32,
        "predicate": pl.String,  # a verb's lemma; a noun with two verbs has a row for each
        "role": pl.String,  # subject, object, indirect_object, oblique or unspecified
        "argument": pl.String,
        "negated": pl.Boolean,
        "via": pl.String,  # the rule that found it
    }
)

_NEGATIVE_PRONOUNS = ["nobody", "nothing", "none", "neither"]


def extract_relations(tokens: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    """Return the explicit relations of verbs and nominalizations as `RELATIONS`, in text order."""
    if tokens.is_empty():
        return RELATIONS.to_frame()
    tree = annotate_tree(tokens)
    nouns = find_nominal_predicates(tree, lexicon)
    clause_subjects = find_subjects(tree)
    links = pl.concat(
        [find_verb_links(tree, clause_subjects), find_nominal_links(tree, nouns)], how="diagonal"
    )
    links = extend_links(tree, links, find_participant_links(nouns), clause_subjects)

    def gather_at(row: str, column: str) -> pl.Expr:
        return pl.lit(tree[column]).gather(row)

    # "Nobody left" and "sold no shares" deny the event, and so each of its relations. In "sold
    # oil, not gas", only the link to gas is denied.
    is_phrase = (upos != "VERB") & ~has_child(rel == "cop")
    has_negative_determiner = has_child(
        rel.is_in(["det", "cc"]) & lemma.is_in(["no", "neither"])
    ) & (rel != "conj")
    tree = tree.with_columns(
        is_negative=is_phrase & (lemma.is_in(_NEGATIVE_PRONOUNS) | has_negative_determiner),
        is_excluded=is_phrase & pl.col("negated"),
    )
    is_core_role = pl.col("role").is_in(["subject", "object"])
    is_event_negated = pl.col("p").is_in(
        links.filter(gather_at("a", "is_negative") & is_core_role)["p"].implode()
    )
    return (
        links.filter(~gather_at("a", "upos").is_in(["PUNCT", "ADP", "PART"]))
        .with_columns(
            negated=gather_at("p", "negated") | gather_at("a", "is_excluded") | is_event_negated
        )
        # Rules run from the most direct to the least, and the first to find a link names it.
        .unique(["p", "a", "predicate", "role"], keep="first", maintain_order=True)
        .sort("p", "a", "predicate", "role")
        .with_columns(
            doc=gather_at("p", "doc"),
            predicate_token=gather_at("p", "token"),
            argument_token=gather_at("a", "token"),
            argument=gather_at("a", "lemma"),
        )
        .select(RELATIONS.names())
    )


def find_predicates(tokens: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    """Return `doc`, `token` and the verb lemma `predicate` of every verb and nominalization."""
    tree = tokens.with_columns(i=pl.int_range(pl.len(), dtype=pl.Int32))
    verbs = select_where(tree, (upos == "VERB") & (lemma != "be"), p=i, predicate=lemma)
    predicates = pl.concat([verbs, find_nominal_predicates(tree, lexicon).select("p", "predicate")])
    predicates = predicates.sort("p", "predicate")
    return tree[predicates["p"]].select("doc", "token", predicate=predicates["predicate"])


def list_word_names(tokens: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    """Return a row per token and `name`: its lemma, and each verb of a nominalization."""
    verbs = find_predicates(tokens, lexicon).join(tokens, on=["doc", "token"])
    columns = ["doc", "token", "start", "upos"]
    return pl.concat(
        [tokens.select(*columns, name="lemma"), verbs.select(*columns, name="predicate")]
    )
