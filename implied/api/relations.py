"""Find every relation that a Hypothesis claims, not only those that the paper counts."""

import polars as pl

from implied.api.scoring import Parsed
from implied.datasets.alignments import ALIGNMENTS
from implied.datasets.pairs import PAIR
from implied.features.instances.alignment import find_in_text, join_hypothesis_relations
from implied.syntax.relations.extensions import NAME_SUFFIXES
from implied.syntax.relations.subjects import find_subjects
from implied.syntax.relations.trees import annotate_tree, h, i, lemma, rel, select_where, upos, xpos
from implied.syntax.tokens import gather_column, has_child

_LINK = ["doc", "predicate_token", "argument_token"]
_IGNORED_ADVERBS = [  # adverbs that negate, or only tie the discourse together
    *["not", "n't", "never", "neither", "no", "also", "too", "however", "then", "so", "thus"],
    *["therefore", "meanwhile", "moreover", "furthermore", "additionally", "overall", "indeed"],
    *["still", "just", "even", "now", "currently", "there", "here", "well", "instead", "though"],
]
_ROLES = {
    "obl": "oblique",
    "advcl": "oblique",
    "ccomp": "complement",
    "xcomp": "complement",
    "advmod": "modifier",
}


def find_hypothesis_relations(pairs: pl.DataFrame, parsed: Parsed) -> pl.DataFrame:
    """Return the alignment table. A sentence with no relation gets a row with only its root."""
    tokens = parsed.tokens.filter(pl.col("doc").is_in(pairs["hypothesis_doc"].implode()))
    if tokens.is_empty():
        return ALIGNMENTS.to_frame()
    additional = _extract_additional_links(annotate_tree(parsed.tokens)).join(
        parsed.relations, on=_LINK, how="anti"
    )
    explicit = pl.concat([parsed.relations.select(additional.columns), additional])
    # A word of a name, such as "Cook" in "Cook County", is no predicate, whatever NOMLEX lists.
    names = tokens.filter(
        pl.col("entity").is_not_null(), upos == "PROPN", pl.col("deprel") == "compound"
    )
    links = explicit.filter(~pl.col("argument").is_in(NAME_SUFFIXES)).join(
        names, left_on=_LINK[:2], right_on=["doc", "token"], how="anti", maintain_order="left"
    )
    aligned = find_in_text(
        join_hypothesis_relations(pairs, tokens, links), parsed.tokens, explicit, parsed.lexicon
    )
    covered = tokens.join(links, left_on=["doc", "token"], right_on=_LINK[:2], how="semi")
    uncovered = tokens.join(covered, on=["doc", "sentence"], how="anti")
    return pl.concat([aligned, _build_root_rows(pairs, uncovered)], how="diagonal_relaxed").cast(
        ALIGNMENTS
    )


def _extract_additional_links(tree: pl.DataFrame) -> pl.DataFrame:
    """Link a copula's subject and obliques, and any predicate's clauses, complements and adverbs.

    The copula's complement is the predicate: "rich" in "Lee is rich".
    """
    tree = tree.with_columns(state=has_child(rel == "cop") | ((lemma == "be") & (h == i)))
    clausal = rel.is_in(["ccomp", "advcl"]) | ((rel == "xcomp") & (upos != "VERB"))
    of_state = (rel == "obl") & gather_column("state")
    adverb = (rel == "advmod") & (upos == "ADV") & (xpos != "WRB") & ~lemma.is_in(_IGNORED_ADVERBS)
    attached = clausal | (adverb & (lemma.shift() != "no").fill_null(True))  # not "no longer"
    dependents = select_where(
        tree,
        (h != i)
        & (of_state | (attached & (gather_column("state") | (gather_column("upos") == "VERB")))),
        p=h,
        a=i,
        role=rel.replace(_ROLES),
    )
    copula_subjects = find_subjects(tree).join(select_where(tree, pl.col("state"), p=i), on="p")
    resolved = tree["antecedent"].gather(copula_subjects["a"]).fill_null(copula_subjects["a"])
    links = pl.concat([dependents, copula_subjects.select("p", a=resolved, role=pl.lit("subject"))])
    predicate, argument = tree[links["p"]], tree[links["a"]]
    return predicate.select(
        "doc",
        "negated",
        predicate_token="token",
        argument_token=argument["token"],
        predicate="lemma",
        role=links["role"],
        argument=argument["lemma"],
    )


def _build_root_rows(pairs: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    has_word = pl.col("form").str.contains(r"\w").any().over("doc", "sentence")
    is_heading = ((pl.col("form").last() == ":") & (pl.len() <= 4)).over("doc", "sentence")
    roots = tokens.filter(has_word, ~is_heading, pl.col("head") == pl.col("token")).select(
        hypothesis_doc="doc",
        hypothesis_predicate="token",
        predicate_start="start",
        predicate_end="end",
        predicate="lemma",
        role=pl.lit("sentence"),
        status=pl.lit("unaligned"),
    )
    keys = pairs.select(*PAIR, "text_hash", "hypothesis_doc", doc="text_doc")
    return keys.join(roots, on="hypothesis_doc")
