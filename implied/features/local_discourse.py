"""Features 3 to 6: what the rest of the Text says about p and a."""

import polars as pl

from implied.features.evidence import Evidence
from implied.features.registry import feature

_LOCATIONS = ["GPE", "LOC", "FAC"]
_SENTENCES_BEFORE = 2


@feature("local_discourse")
def coreference(evidence: Evidence) -> pl.Series:
    """3. Whether an explicit argument of p, at any of its occurrences, co-refers with a."""
    clusters = evidence.clusters.rename({"token": "argument_token"})
    explicit = evidence.relations.join(clusters, on=["doc", "argument_token"])
    queries = evidence.instances.hstack(clusters[evidence.argument["mention_head"], ["cluster"]])
    matches = queries.join(explicit, on=["doc", "predicate", "cluster"], how="semi")
    return evidence.match_instances(matches)


@feature("local_discourse")
def last_known_location(evidence: Evidence) -> pl.Series:
    """4. Whether a is a location, and a word of the last location named before p."""
    is_location = pl.col("entity").is_in(_LOCATIONS).fill_null(False)
    text = evidence.text.with_columns(
        location_id=pl.when(is_location).then(pl.struct("doc", "sentence", "entity").rle_id())
    )
    last = text.select(pl.col("location_id").forward_fill().shift().over("doc")).to_series()
    queries = evidence.argument.with_columns(location_id=last.gather(evidence.predicate["i"]))
    matches = queries.filter(is_location).join(text, on=["location_id", "lemma"], how="semi")
    return evidence.match_instances(matches)


@feature("local_discourse")
def argument_prominence(evidence: Evidence) -> pl.Series:
    """5. The fraction of a's lemma among the mentions in p's sentence and the two before it."""
    counts = (
        evidence.text.filter("mention")
        .group_by("doc", "sentence", "lemma")
        .agg(lemma_count=pl.len())
    )
    totals = counts.group_by("doc", "sentence").agg(total=pl.sum("lemma_count"))
    sentence = pl.col("sentence")
    window = evidence.predicate.select(
        "instance",
        "doc",
        lemma=evidence.argument_mention["lemma"],
        sentence=pl.int_ranges(sentence - _SENTENCES_BEFORE, sentence + 1, dtype=pl.Int32),
    ).explode("sentence")
    fractions = (
        window.join(totals, on=["doc", "sentence"])
        .join(counts, on=["doc", "sentence", "lemma"], how="left")
        .group_by("instance")
        .agg(value=pl.sum("lemma_count") / pl.sum("total"))
    )
    return evidence.per_instance(fractions)


@feature("local_discourse")
def predicate_frequency(evidence: Evidence) -> pl.Series:
    """6. The fraction of p among the Text's verbs and nominalizations, the candidate among them."""
    predicates = evidence.predicates
    totals = predicates.group_by("doc").agg(total=pl.col("token").n_unique())
    counts = predicates.group_by("doc", "predicate").agg(lemma_count=pl.len())
    # A candidate that matched by its lemma alone ("the host") is not yet counted.
    is_counted = predicates.select("doc", "predicate", predicate_token="token", is_counted=True)
    extra = pl.col("is_counted").is_null()
    fractions = (
        evidence.instances.join(totals, on="doc", how="left")
        .join(counts, on=["doc", "predicate"], how="left")
        .join(is_counted, on=["doc", "predicate", "predicate_token"], how="left")
        .with_columns(pl.col("lemma_count", "total").fill_null(0) + extra)
    )
    return evidence.per_instance(
        fractions.with_columns(value=pl.col("lemma_count") / pl.col("total"))
    )
