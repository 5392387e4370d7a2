"""The neural recogniser's features that require a Hypothesis."""

import polars as pl

from implied.datasets.pairs import PAIR
from implied.models.neural.lexical_overlap import LexicalOverlapFeatures
from implied.models.neural.nli_pairs import NLI_PAIR_KINDS

_NLI_LABELS = ["entailment", "contradiction"]
_STATUSES = ["explicit", "unaligned"]

HYPOTHESIS_FEATURES = [
    *(f"{kind}_{name}" for kind in NLI_PAIR_KINDS for name in _NLI_LABELS),
    *LexicalOverlapFeatures._fields,
    *_STATUSES,
]


def compute_hypothesis_features(
    relations: pl.DataFrame, nli_pairs: pl.DataFrame, nli_scores: pl.DataFrame
) -> pl.DataFrame:
    """Return `instance`, `hedged` and `HYPOTHESIS_FEATURES` for the `relations` with NLI pairs."""
    scored = nli_pairs.join(nli_scores, on="key")
    table = relations.select("instance", **{name: pl.col("status") == name for name in _STATUSES})
    for kind in NLI_PAIR_KINDS:
        columns = {f"{kind}_{name}": name for name in _NLI_LABELS}
        table = table.join(scored.filter(kind=kind).select("instance", **columns), on="instance")
    overlap = scored.select("instance", "hedged", *LexicalOverlapFeatures._fields).unique(
        "instance"
    )
    return (
        table.join(overlap, on="instance")
        .select("instance", "hedged", pl.col(HYPOTHESIS_FEATURES).cast(pl.Float64))
        .sort("instance")
    )


def compute_pair_entailment(plain_pairs: pl.DataFrame, nli_scores: pl.DataFrame) -> pl.DataFrame:
    """Return `nli`: the log-odds that each pair's Text entails its whole Hypothesis."""
    return plain_pairs.join(nli_scores, on="key").select(
        *PAIR, nli=pl.col("entailment").cast(pl.Float64)
    )
