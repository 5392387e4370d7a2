"""Score the rule-based coreference against gold clusters, on the gold mentions."""

from collections.abc import Callable

import polars as pl

from implied.features.coreference import resolve_coreference
from implied.features.mentions import mark_mentions
from implied.syntax.relations.trees import annotate_tree


def score_coreference(mentions: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Score the resolver and two baselines on the gold `mentions`.

    `mentions` has the columns `doc`, `token` and `lemma` of the head word, and the gold `cluster`.
    """
    tree = mark_mentions(annotate_tree(tokens))
    predicted = tree.select(
        "doc", "token", rules=resolve_coreference(tree).gather(tree["mention_head"])
    )
    table = mentions.join(predicted, on=["doc", "token"]).with_row_index("no_links")
    systems = {"rules": "rules", "same_head": "lemma", "no_links": "no_links"}
    return pl.concat(
        score_clusters(table.select("doc", gold="cluster", predicted=column)).select(
            pl.lit(name).alias("system"), pl.all()
        )
        for name, column in systems.items()
    )


def score_clusters(mentions: pl.DataFrame) -> pl.DataFrame:
    """Return MUC (Vilain et al. 1995), B-cubed (Bagga and Baldwin 1998) and pairwise scores.

    The columns `gold` and `predicted` are each mention's cluster ids within its `doc`.
    """
    sizes = mentions.select(
        overlap=pl.len().over("doc", "gold", "predicted"),
        gold=pl.len().over("doc", "gold"),
        predicted=pl.len().over("doc", "predicted"),
    ).cast(pl.Float64)
    overlap = pl.col("overlap")
    metrics: dict[str, Callable[[pl.Expr], pl.Expr]] = {
        "muc": lambda size: (1 - 1 / overlap).sum() / (1 - 1 / size).sum(),
        "b_cubed": lambda size: (overlap / size).mean(),
        "pairs": lambda size: (overlap - 1).sum() / (size - 1).sum(),
    }
    precision, recall = pl.col("precision"), pl.col("recall")
    return (
        pl.concat(
            sizes.select(
                metric=pl.lit(name),
                precision=metric(pl.col("predicted")),
                recall=metric(pl.col("gold")),
            )
            for name, metric in metrics.items()
        )
        .with_columns(f1=2 * precision * recall / (precision + recall), mentions=len(mentions))
        .fill_nan(0)
    )
