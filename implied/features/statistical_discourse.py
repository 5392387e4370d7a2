"""Features 1 and 2 (section 4.1). D(p, a) is the set of corpus documents that state p-a.

Here p and a stand for all their occurrences in the Text, as they do when instances are extracted.
"""

import polars as pl

from implied.features.evidence import Evidence
from implied.features.registry import feature


@feature("statistical_discourse")
def cooccurring_predicate(evidence: Evidence) -> pl.Series:
    """1. The largest |D(p,a) ∩ D(p',a)| / |D(p',a)| over other predicates p' of a in the Text."""
    return _compute_max_cooccurrence(evidence, shared="argument", other="predicate")


@feature("statistical_discourse")
def cooccurring_argument(evidence: Evidence) -> pl.Series:
    """2. The largest |D(p,a) ∩ D(p,a')| / |D(p,a')| over other arguments a' of p in the Text."""
    return _compute_max_cooccurrence(evidence, shared="predicate", other="argument")


def _compute_max_cooccurrence(evidence: Evidence, shared: str, other: str) -> pl.Series:
    explicit = evidence.relations.select(
        "doc", shared, given_predicate="predicate", given_argument="argument"
    ).unique()
    queries = (
        evidence.instances.select("instance", "doc", "predicate", "argument")
        .join(explicit, on=["doc", shared])
        .filter(pl.col(other) != pl.col(f"given_{other}"))
    )
    probabilities = evidence.corpus.cooccurrence(queries)
    return evidence.per_instance(
        probabilities.group_by("instance").agg(value=pl.max("probability"))
    )
