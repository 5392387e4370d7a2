"""Measure the gain from features 1, 2 and 12 as a function of corpus size."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import polars as pl

from implied.features.counts.counting import RELATION_KEY, sum_counts
from implied.features.evidence import Evidence
from implied.features.sets import PAPER
from implied.features.table import compute_feature_table

STATISTICAL = [PAPER[number - 1] for number in (1, 2, 12)]
_SAMPLE_FRACTIONS = [1 / 64, 1 / 16, 1 / 4, 1]
_HASH_MODULUS = 1 << 16


def sample_corpora(
    documents: pl.DataFrame, prefixes: dict[str, str]
) -> Iterator[tuple[str, pl.DataFrame]]:
    """Yield nested samples of each corpus in `prefixes`, then their union if there are several.

    `prefixes` maps a corpus name to the prefix of its `doc_id` values.
    """
    random_value = pl.col("doc") % _HASH_MODULUS / _HASH_MODULUS  # `doc` is a hash
    for name, prefix in prefixes.items():
        subset = documents.filter(pl.col("doc_id").str.starts_with(prefix))
        samples = {
            len(sample): sample
            for sample in (subset.filter(random_value < s) for s in _SAMPLE_FRACTIONS)
        }
        yield from ((name, sample) for size, sample in samples.items() if size)
    if len(prefixes) > 1:
        yield "together", documents


def compute_statistical_features(evidence: Evidence, docs: pl.Series) -> pl.DataFrame:
    """Compute features 1, 2 and 12 on the corpus restricted to `docs`."""
    postings = evidence.corpus.postings.filter(pl.col("doc").is_in(docs.implode()))
    counts = sum_counts(postings, RELATION_KEY).collect(engine="streaming").lazy()
    corpus = replace(evidence.corpus, postings=postings, relation_counts=counts)
    return compute_feature_table(replace(evidence, corpus=corpus), STATISTICAL)


def compute_gains(
    evidence: Evidence,
    features: pl.DataFrame,
    samples: list[tuple[str, pl.DataFrame]],
    score: Callable[[pl.DataFrame, dict[str, list[str]]], pl.DataFrame],
) -> pl.DataFrame:
    """Return the AUC and accuracy gain for each of `samples`.

    `score` takes a feature table and named feature sets, and compares them with the set `without`.
    """
    without = [name for name in PAPER if name not in STATISTICAL]
    sets, rows = {"without": without}, []
    for index, (name, sample) in enumerate(samples):
        subset = compute_statistical_features(evidence, sample["doc"])
        renamed = {feature: f"{feature} {index}" for feature in STATISTICAL}
        features = features.join(subset.rename(renamed), on="instance", maintain_order="left")
        sets[str(index)] = [renamed.get(feature, feature) for feature in PAPER]
        attested = (subset[STATISTICAL[-1]] > 0).fill_null(False).mean()
        rows.append((str(index), name, len(sample), sample["words"].sum(), attested))
    columns = ["configuration", "sample_of", "documents", "words", "attested"]
    return (
        pl.DataFrame(rows, columns, orient="row")
        .join(score(features, sets), on="configuration", maintain_order="left")
        .select(*columns[1:], "auc", pl.col("^(auc|accuracy)_(delta.*|p)$"))
    )
