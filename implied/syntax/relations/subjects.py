"""Find each clause's grammatical subject, explicit or controlled."""

import polars as pl

from implied.syntax.relations.trees import deprel, h, i, lemma, rel, select_where, upos, xpos
from implied.syntax.tokens import find_first_child, follow_pointers, gather_column, has_child

# "She promised him to leave": the subject leaves, although there is an object.
_SUBJECT_CONTROL = ["promise", "threaten", "offer", "vow", "strike", "spend"]
# "They accused him of stealing": the object steals, although the clause is an adjunct.
_OBJECT_CONTROL = [
    *["accuse", "acquit", "arrest", "blame", "charge", "condemn", "convict", "credit", "criticise"],
    *["criticize", "fine", "jail", "praise", "punish", "sentence", "sue", "suspect", "thank"],
    *["ban", "bar", "block", "deter", "discourage", "keep", "prevent", "prohibit", "stop"],
    *["force", "pressure", "talk", "trick"],
]
_RANK_MODIFIERS = ["first", "second", "third", "last", "next", "only"]


def find_subjects(tree: pl.DataFrame) -> pl.DataFrame:
    """Return rows of clause head `p`, subject `a`, and the rule `via` that found the subject.

    A clause without a subject has a controller, or inherits the subject of another clause.
    """
    is_explicit_subject = (rel == "nsubj") & (deprel != "nsubj:outer")
    tree = tree.with_columns(
        has_subject=has_child(is_explicit_subject | rel.is_in(["csubj", "expl"]))
    )
    tree = tree.with_columns(
        controller=pl.when(~pl.col("has_subject")).then(_find_controller(tree))
    )
    local_subjects = pl.concat(
        [
            select_where(tree, is_explicit_subject, source=h, a=i),
            select_where(
                tree, pl.col("controller").is_not_null(), source=i, a=pl.col("controller")
            ),
        ]
    )
    inherits_subject = ~pl.col("has_subject") & pl.col("controller").is_null()
    tree = tree.with_columns(
        source=follow_pointers(
            tree, pl.when(inherits_subject).then(_find_subject_source()).otherwise(i)
        )
    )
    via = (
        pl.when("has_subject")
        .then(pl.lit("direct"))
        .when(rel == "conj")
        .then(pl.lit("coordination"))
        .when(rel == "xcomp")
        .then(pl.lit("control"))
        .when(rel == "advcl")
        .then(pl.lit("adjunct_clause"))
        .when(deprel == "acl:relcl")
        .then(pl.lit("relative_clause"))
        .otherwise(pl.lit("modifier_clause"))
    )
    clauses = tree.select("source", p=i, via=via)
    return clauses.join(local_subjects, on="source").select("p", "a", "via")


def _find_controller(tree: pl.DataFrame) -> pl.Expr:
    def find_sibling(condition: pl.Expr) -> pl.Expr:
        return pl.lit(find_first_child(tree, condition)).gather(h)

    controller = pl.coalesce(find_sibling(rel == "iobj"), find_sibling(rel == "obj"))
    marked = has_child(rel == "mark")
    governed = has_child((rel == "mark") & lemma.is_in(["of", "from", "for", "into", "with"]))
    participle = (upos == "VERB") & xpos.is_in(["VBN", "VBG", "VBD"]) & ~marked
    is_ranked = (lemma.is_in(_RANK_MODIFIERS) | (xpos == "JJS")) & (rel != "nmod")
    return (
        pl.when(
            (rel == "xcomp")
            & ~gather_column("lemma").is_in(_SUBJECT_CONTROL)
            & ~gather_column("passive")
        )
        .then(controller)
        .when(
            (rel == "advcl")
            & governed
            & gather_column("lemma").is_in(_OBJECT_CONTROL)
            & ~gather_column("passive")
        )
        .then(controller)
        .when(deprel == "acl:relcl")
        .then(h)
        .when(rel.is_in(["acl", "amod"]) & participle)  # "the man killed", "rising prices"
        .then(h)
        .when((rel == "acl") & pl.col("infinitive") & (has_child(is_ranked) | is_ranked).gather(h))
        .then(h)  # "the first woman to fly"
        .when((rel == "acl") & marked)  # "Acme's plan to sell"
        .then(find_sibling(deprel == "nmod:poss"))
    )


def _find_subject_source() -> pl.Expr:
    nearest_with_subject = pl.when("has_subject").then(i).forward_fill().over("first")
    # "The mill was sold to pay debts": the mill pays nothing.
    purpose_of_passive = pl.col("infinitive") & gather_column("passive")
    by_means_of_passive = has_child((rel == "mark") & (lemma == "by")) & gather_column("passive")
    return (
        pl.when(rel == "conj")
        .then(pl.coalesce(nearest_with_subject, "first"))
        .when((rel == "xcomp") | ((rel == "advcl") & ~purpose_of_passive & ~by_means_of_passive))
        .then(h)
        .otherwise(i)
    )
