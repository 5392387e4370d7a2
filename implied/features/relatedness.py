"""Features 12 to 15: how closely p and a are related."""

import polars as pl

from implied.features.counts.counting import RELATION_KEY
from implied.features.evidence import Evidence
from implied.features.registry import feature
from implied.syntax.relations.trees import rel


@feature("relatedness")
def predicate_argument_frequency(evidence: Evidence) -> pl.Series:
    """12. Pr(a | p) = count(p, a) / count(p, any argument) in the corpus; null if it lacks p."""
    counts = evidence.corpus.relation_counts
    totals = counts.group_by("predicate").agg(total=pl.sum("count"))
    fractions = (
        evidence.corpus.encode_words(evidence.instances.select("instance", *RELATION_KEY))
        .join(totals, on="predicate")
        .join(counts, on=RELATION_KEY, how="left")
        .select("instance", value=pl.col("count").fill_null(0) / pl.col("total"))
    )
    return evidence.per_instance(fractions.collect(engine="streaming"))


@feature("relatedness")
def sentence_distance(evidence: Evidence) -> pl.Series:
    """13. How many sentences apart p and a are."""
    return (evidence.predicate["sentence"] - evidence.argument["sentence"]).abs()


@feature("relatedness")
def mention_distance(evidence: Evidence) -> pl.Series:
    """14. How many entity mentions lie between p and a."""
    cumulative_mentions = evidence.text["mention"].cum_sum()
    rows = pl.DataFrame({"p": evidence.predicate["i"], "a": evidence.argument["i"]})
    return cumulative_mentions.gather(rows.max_horizontal() - 1) - cumulative_mentions.gather(
        rows.min_horizontal()
    )


@feature("relatedness")
def shared_head_predicate(evidence: Evidence) -> pl.Series:
    """15. Whether p and a are arguments of one other predicate; p may head a complement clause."""
    clauses = evidence.text.filter(rel.is_in(["ccomp", "xcomp", "csubj"]))
    arguments = pl.concat(
        [
            evidence.relations.select("doc", head="predicate_token", token="argument_token"),
            clauses.select("doc", "head", "token"),
        ]
    )
    of_predicate, of_argument = (
        word.select("instance", "doc", "token").join(arguments, on=["doc", "token"])
        for word in (evidence.predicate, evidence.argument)
    )
    shared = of_predicate.join(of_argument, on=["instance", "head"], how="semi")
    return evidence.match_instances(shared)
