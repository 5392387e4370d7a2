"""Find each Hypothesis relation in its Text, and decide whether the Text's syntax states it."""

from typing import Literal

import polars as pl

from implied.datasets.alignments import ALIGNMENTS, INSTANCE_KEY
from implied.datasets.pairs import FOCUS, is_in_focus
from implied.datasets.registry import get_dataset
from implied.syntax.relations.extensions import NAME_SUFFIXES
from implied.syntax.relations.extraction import list_word_names

IN_HYPOTHESIS = {  # from the columns of a Hypothesis's relations
    "doc": "hypothesis_doc",
    "predicate_token": "hypothesis_predicate",
    "argument_token": "hypothesis_argument",
}
_CANDIDATES = ["predicate_token", "argument_token"]
_DIRECTIONS: tuple[Literal["backward", "forward"], ...] = ("backward", "forward")


def align_pairs(
    pairs: pl.DataFrame, tokens: pl.DataFrame, relations: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.DataFrame:
    """Align each Hypothesis relation whose argument a lemma identifies: not "he" or "Inc"."""
    nominal = tokens.filter(pl.col("upos").is_in(["NOUN", "PROPN", "NUM", "SYM"]))
    links = relations.join(
        nominal, left_on=["doc", "argument_token"], right_on=["doc", "token"], how="semi"
    ).filter(
        pl.col("argument").str.contains(r"[\w%\p{Sc}]"), ~pl.col("argument").is_in(NAME_SUFFIXES)
    )
    return find_in_text(join_hypothesis_relations(pairs, tokens, links), tokens, relations, lexicon)


def find_in_text(
    queries: pl.DataFrame, tokens: pl.DataFrame, relations: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.DataFrame:
    """Return the alignment table of the Hypothesis relations in `queries`.

    A relation is `unaligned` if the Text lacks its predicate or its argument; `explicit` if the
    Text links any of their occurrences; `opposed` if every such link has the opposite core role or
    polarity; and otherwise an `instance`.
    """
    predicates = _find_predicate_occurrences(queries, tokens, lexicon)
    arguments = (
        queries.select("instance", "doc", lemma="argument")
        .unique()
        .join(tokens.select("doc", "lemma", argument_token="token"), on=["doc", "lemma"])
        .select("instance", "argument_token")
    )
    links = predicates.join(_list_text_links(tokens, relations), on=["doc", "predicate_token"])
    links = links.join(arguments, on=["instance", "argument_token"])
    link_matches = (
        links.join(queries, on="instance", suffix="_query")
        .group_by("instance")
        .agg(is_explicit=(_has_same_polarity() & ~_has_opposite_role()).any())
    )
    status = (
        pl.when(pl.col("predicate_token").is_null())
        .then(pl.lit("unaligned"))
        .when(pl.col("is_explicit").is_null())
        .then(pl.lit("instance"))
        .when("is_explicit")
        .then(pl.lit("explicit"))
        .otherwise(pl.lit("opposed"))
    )
    return (
        queries.unique("instance", keep="first", maintain_order=True)
        .join(find_closest_occurrences(predicates, arguments), on="instance", how="left")
        .join(link_matches, on="instance", how="left")
        .with_columns(predicate=pl.coalesce("matched", "predicate"), status=status)
        .sort("instance")
        .select(ALIGNMENTS.names())
        .cast(ALIGNMENTS)
    )


def select_labellable_relations(alignments: pl.DataFrame, layout: str) -> pl.DataFrame:
    """Return the rows that the data set named `layout` may label."""
    return (
        alignments
        if get_dataset(layout).labels_all_relations
        else alignments.filter(status="instance")
    )


def find_closest_occurrences(predicates: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Return the closest two distinct tokens for each instance; the earliest on a tie."""
    distance = (pl.col("predicate_token") - pl.col("argument_token")).abs()
    # Only each predicate's two neighbours are tried: all pairs would be quadratic in a long Text.
    neighbours = (
        predicates.sort("predicate_token").join_asof(
            arguments.sort("argument_token"),
            left_on="predicate_token",
            right_on="argument_token",
            by="instance",
            strategy=direction,
            allow_exact_matches=False,
            check_sortedness=False,
        )
        for direction in _DIRECTIONS
    )
    return (
        pl.concat(neighbours)
        .drop_nulls("argument_token")
        .sort("instance", distance, *_CANDIDATES, "matched")
        .unique("instance", keep="first")
        .select("instance", "matched", *_CANDIDATES)
    )


def join_hypothesis_relations(
    pairs: pl.DataFrame, tokens: pl.DataFrame, links: pl.DataFrame
) -> pl.DataFrame:
    """Join each pair to the `links` in its Hypothesis, as the queries of `find_in_text`."""

    def select_offsets(name: str, *columns: str) -> pl.DataFrame:
        offsets = {f"{name}_{edge}": edge for edge in ("start", "end")}
        return tokens.select("doc", *columns, **{f"{name}_token": "token"}, **offsets)

    located = (
        links.join(select_offsets("predicate", "lemma"), on=["doc", "predicate_token"])
        .join(select_offsets("argument"), on=["doc", "argument_token"])
        .rename(IN_HYPOTHESIS)
    )
    return (
        pairs.with_row_index("pair")
        .select("pair", *INSTANCE_KEY[:3], "hypothesis_doc", *FOCUS, doc="text_doc")
        .join(located, on="hypothesis_doc")
        .sort("pair", *INSTANCE_KEY[3:], "predicate", "role")
        .with_columns(instance=pl.struct("pair", *INSTANCE_KEY[3:]).rle_id())
    )


def _find_predicate_occurrences(
    queries: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.DataFrame:
    """Words in the Text's focus with the predicate's lemma, or that NOMLEX puts under its verb."""
    names = list_word_names(tokens.filter(pl.col("upos") != "AUX"), lexicon)
    query_names = pl.concat(
        queries.select("instance", "doc", *FOCUS, matched="predicate", name=name)
        for name in ("predicate", "lemma")
    )
    return (
        query_names.join(names, on=["doc", "name"])
        .filter(is_in_focus())
        .select("instance", "doc", "matched", predicate_token="token")
        .unique()
    )


def _list_text_links(tokens: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """The Text's relations, and plain dependencies of words that the extractor does not cover.

    "The host of the show" states a link to "show" although NOMLEX may not list "host".
    """
    modifier = pl.col("deprel").str.contains("^(nsubj|obj|iobj|obl|nmod|compound|amod|xcomp)")
    dependencies = tokens.filter(modifier).select(
        "doc",
        predicate_token="head",
        argument_token="token",
        role=pl.lit("unspecified"),
        negated=False,
    )
    uncovered = dependencies.join(relations, on=["doc", *_CANDIDATES], how="anti")
    return pl.concat([relations.select(uncovered.columns), uncovered])


def _has_same_polarity() -> pl.Expr:
    return pl.col("negated") == pl.col("negated_query")


def _has_opposite_role() -> pl.Expr:
    text_role, query_role = pl.col("role"), pl.col("role_query")
    core = ["subject", "object", "indirect_object"]
    return (
        text_role.is_in(core)
        & query_role.is_in(core)
        & ((text_role == "subject") != (query_role == "subject"))
    )
