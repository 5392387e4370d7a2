"""Extend links from an argument to other words that the syntax puts in the same role."""

import polars as pl

from implied.syntax.relations.trees import (
    NOMINALS,
    NOUNS,
    deprel,
    h,
    i,
    lemma,
    rel,
    select_where,
    upos,
)
from implied.syntax.tokens import gather_column, has_child

_SUFFIXES = ["inc", "corp", "co", "ltd", "plc", "llc", "ag", "sa", "nv", "corporation", "jr", "sr"]
NAME_SUFFIXES = [f"{suffix}{period}" for suffix in _SUFFIXES for period in ["", "."]]
QUANTITIES = [
    *["all", "any", "both", "each", "few", "many", "most", "much", "none", "several", "some"],
    *["dozen", "hundred", "thousand", "million", "billion", "score", "couple", "handful", "lot"],
    *["%", "percent", "pct", "half", "third", "majority", "total", "group", "pair", "series"],
    *["kind", "sort", "type", "variety"],
]
# Quantities only without "the": "a number of prices rose", but "the number of prices rose".
MEASURES = ["number", "amount", "volume", "quantity"]

p, a, other = pl.col("p"), pl.col("a"), pl.col("other")


def extend_links(
    tree: pl.DataFrame, links: pl.DataFrame, participants: pl.DataFrame, subjects: pl.DataFrame
) -> pl.DataFrame:
    """Return `links` with pronouns resolved and arguments added; `via` names the last rule used."""
    conjuncts, appositives = _find_conjuncts(tree), _find_appositives(tree)
    links = _resolve_relative_pronouns(tree, links)
    links = _add_links(links, conjuncts, "coordination")
    participant_links = _add_links(participants, _find_title_holders(tree), "apposition")
    links = pl.concat([links, participant_links], how="diagonal")
    for edges, via in [
        (_find_group_members(tree), "quantity"),
        (_find_appositive_heads(tree), "apposition"),
        (_find_copular_subjects(tree, subjects), "copula"),
        (_find_quantified_nouns(tree), "quantity"),
        (appositives, "apposition"),
    ]:
        links = _add_links(links, edges, via)
    is_extended = pl.col("via").is_in(["apposition", "copula", "quantity"])
    links = pl.concat(
        [links, _follow_edges(links.filter(is_extended), conjuncts, None)], how="diagonal"
    )
    return _add_links(links, _find_name_parts(tree), "name").filter(a != p)


def _add_links(links: pl.DataFrame, edges: pl.DataFrame, via: str) -> pl.DataFrame:
    return pl.concat([links, _follow_edges(links, edges, via)], how="diagonal")


def _follow_edges(links: pl.DataFrame, edges: pl.DataFrame, via: str | None) -> pl.DataFrame:
    """Move each link's argument along the edges `a` to `other`."""
    moved = links.join(edges, on="a")
    if "conjunct" in edges.columns:
        # "the man who left, and the woman": a modifier of the first conjunct only.
        moved = moved.filter(~p.is_between(a, other)).drop("conjunct")
    return moved.with_columns(a=other, via=pl.lit(via) if via else pl.col("via")).drop("other")


def _resolve_relative_pronouns(tree: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    antecedent = pl.lit(tree["antecedent"]).gather(a)
    return links.with_columns(
        a=pl.coalesce(antecedent, a),
        via=pl.when(antecedent.is_null()).then("via").otherwise(pl.lit("relative_clause")),
    )


def _find_conjuncts(tree: pl.DataFrame) -> pl.DataFrame:
    phrase = (rel == "conj") & (upos != "VERB") & ~has_child(rel.is_in(["cop", "nsubj"]))
    return select_where(tree, phrase, a=h, other=i, conjunct=pl.lit(True))


def _find_appositives(tree: pl.DataFrame) -> pl.DataFrame:
    """ "Smith, the chairman", "chairman Smith", and examples: "firms such as Acme"."""
    example = (rel == "nmod") & pl.col("preposition").is_in(["include", "including", "such"])
    example |= (
        (rel == "nmod") & has_child((lemma == "such") & (i < h)) & (pl.col("preposition") == "as")
    )
    appositive = (rel == "appos") & upos.is_in(NOUNS)
    owner = pl.when(appositive).then("described").otherwise(h)
    return select_where(tree, appositive | example | _is_title(), a=owner, other=i)


def _is_title() -> pl.Expr:
    before_name = (deprel == "compound") & (upos == "NOUN") & (gather_column("upos") == "PROPN")
    return (deprel == "nmod:desc") | before_name


def _find_title_holders(tree: pl.DataFrame) -> pl.DataFrame:
    """Only for nouns that name a participant, so "Director Smith" counts though capitalised."""
    title = deprel.is_in(["compound", "nmod:desc"]) & (gather_column("upos") == "PROPN")
    return select_where(tree, title, a=i, other=h)


def _find_appositive_heads(tree: pl.DataFrame) -> pl.DataFrame:
    """From an appositive up to what it describes: "Acme, a firm that makes drugs"."""
    described = pl.col("described")
    return select_where(tree, (described != i) & _is_descriptive_nominal(), a=i, other=described)


def _find_copular_subjects(tree: pl.DataFrame, subjects: pl.DataFrame) -> pl.DataFrame:
    """From a predicate noun to its subject: "Acme is a firm that makes drugs"."""
    becomes = (rel == "xcomp") & gather_column("lemma").is_in(["become", "remain"])
    predicative = (has_child(rel == "cop") | becomes) & pl.col("preposition").is_null()
    is_asserted = (predicative & ~pl.col("negated")).gather("first") & _is_descriptive_nominal()
    nouns = select_where(tree, is_asserted, p=i).join(
        _resolve_relative_pronouns(tree, subjects), on="p"
    )
    # The other way round only for a name: "the firm that makes Zorb is Acme".
    names = nouns.filter(pl.lit(tree["upos"]).gather(p) == "PROPN")
    return pl.concat([nouns.select(a=p, other=a), names.select(a, other=p)])


def _is_descriptive_nominal() -> pl.Expr:
    return upos.is_in(NOUNS) | (lemma == "one")


def _find_group_members(tree: pl.DataFrame) -> pl.DataFrame:
    """From the group to "one", in "Lee, one of the founders"."""
    group = (rel == "nmod") & (pl.col("preposition") == "of") & (gather_column("lemma") == "one")
    return select_where(tree, group, a=i, other=h)


def _find_quantified_nouns(tree: pl.DataFrame) -> pl.DataFrame:
    """ "Hundreds of people fled" says that people fled; "the number of people rose" does not."""
    measure = lemma.is_in(MEASURES) & ~has_child((rel == "det") & (lemma == "the"))
    quantity = lemma.is_in(QUANTITIES) | (upos == "NUM") | measure
    measured = (rel == "nmod") & (pl.col("preposition") == "of") & upos.is_in(NOMINALS)
    return select_where(tree, measured & quantity.gather(h), a=h, other=i)


def _find_name_parts(tree: pl.DataFrame) -> pl.DataFrame:
    """ "Acme Corp" is headed by "Corp" and "3 May 1990" by "3", but other words identify them."""
    suffixed = (
        gather_column("lemma").is_in(NAME_SUFFIXES) & (deprel == "compound") & (upos == "PROPN")
    )
    names = select_where(tree, suffixed, a=h, other=i).group_by("a").agg(other.max())
    part = deprel.is_in(["nmod:unmarked", "nmod:tmod", "nummod"])
    month = part & (upos == "PROPN") & (gather_column("upos") == "NUM")
    year = part & lemma.str.contains(r"^[12]\d{3}$") & gather_column("upos").is_in(["NUM", "PROPN"])
    return pl.concat([names, select_where(tree, month | year, a=h, other=i)])
