"""Entity mentions, with what coreference and the features need to know about each."""

import polars as pl

from implied.syntax.relations.trees import NOMINALS, NOUNS, deprel, h, i, lemma, rel, upos, xpos
from implied.syntax.tokens import follow_pointers, gather_column, has_child

_DEFINITE = ["the", "this", "that", "these", "those"]
_INDEFINITE = ["a", "an", "some", "any", "another"]


def mark_mentions(tree: pl.DataFrame) -> pl.DataFrame:
    """Add `mention`, `definite`, `indefinite` and `plural` to the result of `annotate_tree`.

    A mention is a noun, name, pronoun or amount, other than an inner word of a name ("John" in
    "John Smith"), a number that counts a noun, or a relative or empty pronoun. `mention_head` takes
    an inner word of a named entity to the row of its head.
    """
    inner = (rel == "flat") | (
        (deprel == "compound") & (upos == gather_column("upos")) & (upos != "NOUN")
    )
    entity = pl.col("entity")
    empty = rel.is_in(["nummod", "expl"]) | pl.col("antecedent").is_not_null()
    determined = has_child((rel == "det") & lemma.is_in(_DEFINITE)) | has_child(
        deprel == "nmod:poss"
    )
    undetermined = has_child((rel == "det") & lemma.is_in(_INDEFINITE))
    bare_plural = (xpos == "NNS") & (rel != "compound") & ~determined & ~has_child(rel == "det")
    coordinated = has_child((rel == "conj") & upos.is_in(NOUNS)) & (h != i)
    return tree.with_columns(
        mention=upos.is_in(NOMINALS) & ~inner & ~empty,
        mention_head=follow_pointers(
            tree, pl.when(inner & (entity == gather_column("entity"))).then(h).otherwise(i)
        ),
        definite=(determined | upos.is_in(["PROPN", "PRON"])) & ~undetermined,
        indefinite=undetermined | bare_plural,
        plural=xpos.is_in(["NNS", "NNPS"]),
        coordinated=coordinated,
    )
