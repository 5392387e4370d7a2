"""Annotate tokens with the tree properties that several extraction rules use."""

import polars as pl

from implied.syntax.tokens import (
    find_first_child,
    follow_pointers,
    gather_column,
    has_child,
    number_rows,
)

NOUNS = ["NOUN", "PROPN"]
NOMINALS = [*NOUNS, "PRON", "NUM", "SYM"]

i, h, rel, deprel = map(pl.col, ["i", "h", "rel", "deprel"])
lemma, upos, xpos = map(pl.col, ["lemma", "upos", "xpos"])


def annotate_tree(tokens: pl.DataFrame) -> pl.DataFrame:
    """Return the numbered token table, with these columns:

    - `rel`: the label without its subtype;
    - `preposition`: the one that marks the token, or null;
    - `relative_clause`: the head of the relative clause that holds the token, or else the root;
    - `antecedent`: for a relative pronoun, the noun that it stands for;
    - `first`: for a conjunct, the first conjunct; for any other token, itself;
    - `described`: for an appositive, the word that it describes; for any other token, itself;
    - `infinitive`, `passive`, `negated`: said of a clause's head.
    """
    tree = number_rows(tokens).with_columns(rel=deprel.str.split_exact(":", 1).struct[0])
    tree = tree.with_columns(
        preposition=gather_column(
            "lemma", pl.lit(find_first_child(tree, (rel == "case") & (upos != "PART")))
        ),
        relative_clause=follow_pointers(tree, pl.when(deprel == "acl:relcl").then(i).otherwise(h)),
        first=follow_pointers(tree, pl.when(rel == "conj").then(h).otherwise(i)),
        infinitive=has_child((rel == "mark") & (lemma == "to")) & (xpos != "VBG"),
        bare=~has_child(rel.is_in(["nsubj", "csubj", "expl", "aux", "cop"])),
    )
    tree = tree.with_columns(
        antecedent=_find_antecedent(),
        described=follow_pointers(
            tree, pl.when(gather_column("rel", "first") == "appos").then(h).otherwise(i)
        ),
        passive=_is_passive(),
        negated=has_child(_is_negation()),
    )
    # A conjunct with no subject or auxiliary of its own shares the voice of the first.
    inherits_voice = (rel == "conj") & pl.col("bare")
    first_is_perfect = (gather_column("upos") == "VERB") & ~gather_column("passive")
    under_negation = (
        inherits_voice & gather_column("negated") & has_child((rel == "cc") & (lemma == "or"))
    )
    return tree.with_columns(
        passive=pl.when(inherits_voice & ~has_child(deprel == "obl:agent"))
        .then((xpos == "VBN") & ~first_is_perfect)
        .otherwise("passive"),
        negated=pl.col("negated") | under_negation,
    ).drop("bare")


def select_where(tree: pl.DataFrame, condition: pl.Expr, **columns: pl.Expr) -> pl.DataFrame:
    """Like `filter` then `select`, but the columns may refer to rows that the filter drops."""
    return tree.select(**columns, _keep=condition).filter("_keep").drop("_keep")


def _find_antecedent() -> pl.Expr:
    clause = pl.col("relative_clause")
    pronoun = (
        xpos.is_in(["WDT", "WP", "WP$"])
        | ((lemma == "that") & (upos == "PRON") & (i == gather_column("h", clause) + 1))
        | (lemma.is_in(["where", "when"]) & (h == clause))
    )
    opens_clause = (gather_column("deprel", clause) == "acl:relcl") & i.is_between(
        gather_column("h", clause), clause
    )
    return pl.when(pronoun & opens_clause).then(gather_column("h", clause))


def _is_passive() -> pl.Expr:
    marked = has_child(deprel.is_in(["nsubj:pass", "aux:pass", "csubj:pass", "obl:agent"]))
    modifies = deprel.is_in(["acl", "amod"])
    participle = (xpos == "VBN") | ((xpos == "VBD") & modifies)
    marked |= (xpos == "VBN") & has_child(rel.is_in(["aux", "cop"]) & (lemma == "be"))
    return marked | (participle & pl.col("bare") & (deprel != "acl:relcl"))


def _is_negation() -> pl.Expr:
    next_lemma = lemma.shift(-1)
    adverb = (rel == "advmod") & lemma.is_in(["not", "n't", "never", "neither"])
    no_longer = (rel == "advmod") & lemma.is_in(["long", "longer"]) & (lemma.shift() == "no")
    return (
        (adverb & ~next_lemma.is_in(["only", "just"]))
        | no_longer
        | (rel.is_in(["det", "cc"]) & lemma.is_in(["no", "neither", "nor"]))
    )
