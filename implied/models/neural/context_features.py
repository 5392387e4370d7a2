"""Features of an instance from its parse and the corpus, in addition to the paper's 15."""

import polars as pl

from implied.features.counts.counting import RELATION_KEY
from implied.features.evidence import Evidence

_ENTITY_TYPES = {
    "person": ["PERSON"],
    "organisation": ["ORG", "NORP"],
    "place": ["GPE", "LOC", "FAC"],
    "time": ["DATE", "TIME"],
}
_MAX_DEPTH = 4  # ancestors to search for a common head
_PSEUDO_COUNT = 20
_WORDS = ["predicate", "argument"]
_SALIENCE_COLUMNS = ["sentence", "first_sentence", "mentions", "repeats"]

CONTEXT_FEATURES = [
    *["word_offset", "sentence_offset", "same_sentence", "same_lemma", "same_entity"],
    "verbal_predicate",
    *(f"argument_is_{kind}" for kind in _ENTITY_TYPES),
    *(f"{word}_near_shared_head" for word in _WORDS),
    *(f"{word}_{column}" for word in _WORDS for column in [*_SALIENCE_COLUMNS, "is_subject"]),
    "association",
]


def compute_context_features(evidence: Evidence) -> pl.DataFrame:
    """Return `instance` and the `CONTEXT_FEATURES`. No value depends on other instances."""
    text = _add_salience(evidence)
    p, a = (text[word["i"]] for word in (evidence.predicate, evidence.argument))
    mention = text[evidence.argument["mention_head"]]
    features = {
        "word_offset": _compute_signed_log(a["token"] - p["token"]),
        "sentence_offset": _compute_signed_log(a["sentence"] - p["sentence"]),
        "same_sentence": a["sentence"] == p["sentence"],
        "same_lemma": a["lemma"] == p["lemma"],
        "same_entity": mention["cluster"] == p["cluster"],
        "verbal_predicate": p["upos"] == "VERB",
        **{
            f"argument_is_{kind}": a["entity"].is_in(types) for kind, types in _ENTITY_TYPES.items()
        },
        **_compute_tree_proximities(text, p["i"], a["i"]),
    }
    for name, word in [("predicate", p), ("argument", mention)]:
        for column in _SALIENCE_COLUMNS:
            features[f"{name}_{column}"] = word[column].log1p()
        features[f"{name}_is_subject"] = word["rel"] == "nsubj"
    floats = {name: feature.cast(pl.Float64).fill_null(0) for name, feature in features.items()}
    return evidence.instances.select(
        "instance", **floats, association=compute_association(evidence)
    )


def compute_association(evidence: Evidence) -> pl.Series:
    """Return the corpus's log Pr(a | p) / Pr(a). Pr(a | p) backs off to Pr(a) for a rare p."""
    counts, count = evidence.corpus.relation_counts, pl.col("count")
    total, argument_count = counts.select(count.sum(), pl.n_unique("argument")).collect().row(0)
    prior = (pl.col("of_argument") + 1) / (total + argument_count + 1)
    smoothed = (count + _PSEUDO_COUNT * prior) / (pl.col("of_predicate") + _PSEUDO_COUNT)
    queries = evidence.corpus.encode_words(evidence.instances.select("instance", *RELATION_KEY))
    joined = queries.join(counts, on=RELATION_KEY, how="left")
    for word in RELATION_KEY:
        totals = counts.group_by(word).agg(count.sum().alias(f"of_{word}"))
        joined = joined.join(totals, on=word, how="left")
    values = joined.fill_null(0).select("instance", value=(smoothed / prior).log())
    return evidence.per_instance(values.collect(engine="streaming"))


def _add_salience(evidence: Evidence) -> pl.DataFrame:
    text = evidence.text.with_columns(cluster=evidence.clusters["cluster"])
    return text.with_columns(
        mentions=pl.len().over("cluster"),
        repeats=pl.len().over("doc", "lemma"),
        first_sentence=pl.min_horizontal(
            pl.min("sentence").over("cluster"), pl.min("sentence").over("doc", "lemma")
        ),
    )


def _compute_tree_proximities(
    text: pl.DataFrame, p: pl.Series, a: pl.Series
) -> dict[str, pl.Series]:
    """Return 1 / (1 + steps to the lowest common head) for each word, or 0 beyond `_MAX_DEPTH`."""
    p_ancestors, a_ancestors = [p], [a]
    for _ in range(_MAX_DEPTH):
        p_ancestors.append(text["h"].gather(p_ancestors[-1]))
        a_ancestors.append(text["h"].gather(a_ancestors[-1]))

    def compute_proximity(
        ancestors: list[pl.Series], other_ancestors: list[pl.Series]
    ) -> pl.Series:
        steps = (
            pl.any_horizontal(row == head for head in other_ancestors) / (1 + step)
            for step, row in enumerate(ancestors)
        )
        return pl.select(pl.max_horizontal(steps)).to_series()

    return {
        "predicate_near_shared_head": compute_proximity(p_ancestors, a_ancestors),
        "argument_near_shared_head": compute_proximity(a_ancestors, p_ancestors),
    }


def _compute_signed_log(values: pl.Series) -> pl.Series:
    return values.sign() * values.abs().log1p()
