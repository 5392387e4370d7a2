"""Find the arguments of verbs, with roles normalized to the active voice."""

import polars as pl

from implied.syntax.relations.trees import NOUNS, deprel, h, i, lemma, rel, select_where, upos
from implied.syntax.tokens import find_first_child, follow_pointers, gather_column, has_child

# "the day he left": a gap under these nouns is not an object.
_ADVERBIAL_NOUNS = [
    "time", "day", "week", "month", "year", "night", "moment", "way", "reason", "place",
]  # fmt: skip
_ROLES = {"obj": "object", "iobj": "indirect_object", "obl": "oblique"}

p, a = pl.col("p"), pl.col("a")


def find_verb_links(tree: pl.DataFrame, subjects: pl.DataFrame) -> pl.DataFrame:
    """Return rows of verb `p`, argument `a`, `role`, `via` and the verb's lemma `predicate`."""
    tree = tree.with_columns(transitive=has_child(rel == "obj"))
    complements = _find_complements(tree)
    links = pl.concat(
        [
            _assign_subject_roles(tree, subjects),
            complements,
            _find_shared_complements(tree, complements),
            _find_relative_gaps(tree),
        ],
        how="diagonal",
    )
    verbs = select_where(tree, (upos == "VERB") & (lemma != "be"), p=i, predicate=lemma)
    return links.join(verbs, on="p")


def _assign_subject_roles(tree: pl.DataFrame, subjects: pl.DataFrame) -> pl.DataFrame:
    role = (
        pl.when(~pl.col("passive"))
        .then(pl.lit("subject"))
        .when("transitive")  # "she was given a prize"
        .then(pl.lit("indirect_object"))
        .otherwise(pl.lit("object"))
    )
    return subjects.join(tree.select(p=i, role=role), on="p")


def _find_complements(tree: pl.DataFrame) -> pl.DataFrame:
    marker = pl.col("preposition")
    agent = (deprel == "obl:agent") | ((rel == "obl") & (marker == "by") & gather_column("passive"))
    role = pl.when(agent).then(pl.lit("subject")).otherwise(rel.replace(_ROLES))
    oblique = pl.lit("oblique")
    direct = rel.is_in(list(_ROLES)) & ~upos.is_in(["ADP", "SCONJ"])
    is_relative_adverb = (rel == "advmod") & pl.col("antecedent").is_not_null()
    under_adverb = (rel == "obl") & (gather_column("rel") == "advmod") & marker.is_not_null()
    hyphenated = (
        (deprel == "compound") & upos.is_in(NOUNS) & gather_column("xpos").is_in(["VBN", "VBG"])
    )
    return pl.concat(
        [
            select_where(tree, direct, p=h, a=i, role=role, via=pl.lit("direct")),
            select_where(
                tree, is_relative_adverb, p=h, a=i, role=oblique, via=pl.lit("relative_clause")
            ),
            # "ran away from home"
            select_where(
                tree, under_adverb, p=gather_column("h"), a=i, role=oblique, via=pl.lit("adverb")
            ),
            # "state-owned"
            select_where(tree, hyphenated, p=h, a=i, role=oblique, via=pl.lit("compound")),
        ]
    )


def _find_shared_complements(tree: pl.DataFrame, complements: pl.DataFrame) -> pl.DataFrame:
    """A complement of the first conjunct belongs to all if it comes before or after them all."""
    conjuncts = select_where(
        tree,
        rel == "conj",
        p=h,
        conjunct=i,
        transitive=pl.col("transitive"),
        has_subject=has_child(rel == "nsubj"),
    )
    precedes_conjuncts = (a < p) & ~pl.col("has_subject")
    is_role_filled = (pl.col("role") == "object") & pl.col("transitive")
    return (
        complements.join(conjuncts, on="p")
        .filter(precedes_conjuncts | (a > pl.col("conjunct")), ~is_role_filled)
        .select("a", "role", p="conjunct", via=pl.lit("coordination"))
    )


def _find_relative_gaps(tree: pl.DataFrame) -> pl.DataFrame:
    """Relative clauses without a pronoun: "the mill Acme wants to sell"."""
    open_complement = find_first_child(tree, (rel == "xcomp") & (upos == "VERB"))
    tree = tree.with_columns(
        innermost=follow_pointers(tree, pl.coalesce(open_complement, i)),
        lacks_object=~pl.col("transitive") & ~pl.col("passive"),
        stranded=has_child((rel == "obl") & (upos == "ADP")),
    )
    with_pronoun = pl.col("relative_clause").filter(pl.col("antecedent").is_not_null())
    gapped = (deprel == "acl:relcl") & has_child(rel == "nsubj") & ~i.is_in(with_pronoun.implode())
    oblique = gather_column("stranded", "innermost") | gather_column("lemma").is_in(
        _ADVERBIAL_NOUNS
    )
    gapped &= oblique | gather_column("lacks_object", "innermost")
    role = pl.when(oblique).then(pl.lit("oblique")).otherwise(pl.lit("object"))
    return select_where(
        tree, gapped, p=pl.col("innermost"), a=h, role=role, via=pl.lit("relative_clause")
    )
