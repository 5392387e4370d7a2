"""Features 7 to 11: properties of p or of a alone."""

import polars as pl

from implied.features.evidence import Evidence
from implied.features.registry import feature
from implied.syntax.relations.extensions import MEASURES, QUANTITIES
from implied.syntax.relations.trees import lemma, rel, upos
from implied.syntax.tokens import gather_column, has_child

_QUANTIFIERS = [
    *["all", "any", "both", "each", "every", "few", "many", "more", "most", "much", "no"],
    *["numerous", "several", "some"],
]
_NOT_NAMES = ["CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"]


@feature("candidate_properties")
def argument_frequency(evidence: Evidence) -> pl.Series:
    """7. log((count(a) + 1) / (words + distinct words + 1)) in the corpus: add-one smoothing."""
    unigrams = evidence.corpus.unigrams
    denominator: int = unigrams.select(pl.sum("count") + pl.len() + 1).collect().item()
    queries = evidence.corpus.encode_words(evidence.instances.select("instance", lemma="argument"))
    counts = queries.join(unigrams, on="lemma").select("instance", value="count").collect()
    return ((evidence.per_instance(counts, 0) + 1) / denominator).log()


@feature("candidate_properties")
def definite_argument(evidence: Evidence) -> pl.Series:
    """8. Whether a is a name, or has "the", a demonstrative or a possessor."""
    return evidence.argument["definite"]


@feature("candidate_properties")
def indefinite_argument(evidence: Evidence) -> pl.Series:
    """9. Whether a has "a", "an", "some", "any" or "another", or is a plural with no determiner."""
    return evidence.argument["indefinite"]


@feature("candidate_properties")
def quantified_predicate(evidence: Evidence) -> pl.Series:
    """10. Whether p has a quantifier or count ("every sale"), or follows one ("lots of sales")."""
    quantifier = rel.is_in(["det", "amod"]) & lemma.is_in(_QUANTIFIERS)
    count = (rel == "nummod") & (pl.col("entity") != "DATE").fill_null(True)
    quantity = lemma.is_in([*QUANTITIES, *MEASURES, "deal"]) | (upos == "NUM")
    measured = (rel == "nmod") & (pl.col("preposition") == "of").fill_null(False)
    text = evidence.text.with_columns(quantity=quantity)
    quantified = text.select(has_child(quantifier | count) | (measured & gather_column("quantity")))
    return quantified.to_series().gather(evidence.predicate["i"])


@feature("candidate_properties")
def named_entity_mismatch(evidence: Evidence) -> pl.Series:
    """11. Whether a is a named entity in the Text or in the Hypothesis, but not in both."""
    is_name = ~pl.col("entity").is_in(_NOT_NAMES).fill_null(True)
    in_text = evidence.argument.select(is_name).to_series()
    in_hypothesis = evidence.hypothesis_argument.select(
        pl.when(pl.col("form").is_not_null()).then(is_name)
    )
    return in_text != in_hypothesis.to_series()
