"""Find the arguments of nominalizations, labelled with the corresponding verb."""

import polars as pl

from implied.syntax.relations.nomlex import POSSESSOR
from implied.syntax.relations.trees import (
    NOMINALS,
    deprel,
    h,
    i,
    lemma,
    rel,
    select_where,
    upos,
    xpos,
)
from implied.syntax.tokens import gather_column


def find_nominal_predicates(tree: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    """Return the `lexicon` entries of each noun `p`. Of proper nouns, only titles match."""
    nouns = select_where(
        tree,
        (upos == "NOUN") | ((upos == "PROPN") & (xpos != "NNPS")),
        p=i,
        noun=lemma,
        common=upos == "NOUN",
    )
    entries = nouns.join(lexicon.rename({"verb": "predicate"}), on="noun")
    return entries.filter(pl.col("common") | (pl.col("participant") == "subject"))


def find_nominal_links(tree: pl.DataFrame, predicates: pl.DataFrame) -> pl.DataFrame:
    """Return `p`, `a`, `role`, `via` and `predicate` for possessors, compounds and phrases.

    NOMLEX gives the role. Where it allows both core roles ("Acme's withdrawal"), and for compounds,
    which may be anything ("Monday attack"), the role is `unspecified`.
    """
    possessor = deprel == "nmod:poss"
    in_name = (upos == "PROPN") & (gather_column("upos") == "PROPN") & (deprel == "compound")
    modifies = (rel.is_in(["nmod", "obl"]) | (deprel == "compound")) & ~in_name
    modifiers = select_where(
        tree,
        (modifies & upos.is_in(NOMINALS)) | possessor,
        p=h,
        a=i,
        position=pl.when(possessor).then(pl.lit(POSSESSOR)).otherwise("preposition"),
    )
    position = pl.col("position")
    as_subject = position.is_in("subject_positions") | (position == "by")
    as_object = position.is_in("object_positions")
    role = (
        pl.when(position.is_null() | (as_subject & as_object))
        .then(pl.lit("unspecified"))
        .when(as_subject)
        .then(pl.lit("subject"))
        .when(as_object)
        .then(pl.lit("object"))
        .when(position.is_in([POSSESSOR, "of"]))
        .then(pl.lit("unspecified"))
        .otherwise(pl.lit("oblique"))
    )
    return modifiers.join(predicates, on="p").select(
        "p", "a", "predicate", role=role, via=pl.lit("nominal")
    )


def find_participant_links(predicates: pl.DataFrame) -> pl.DataFrame:
    """Link each participant noun to itself: a "founder" is the subject of "found"."""
    return predicates.drop_nulls("participant").select(
        "p", "predicate", a="p", role="participant", via=pl.lit("nominal")
    )
