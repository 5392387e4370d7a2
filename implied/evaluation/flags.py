"""Score a recogniser as a fact checker; the positive class is an unsupported relation."""

import polars as pl

from implied.datasets.pairs import PAIR
from implied.evaluation.bootstrap import compare_configurations
from implied.models.neural.adjustment import adjust_relation_probability


def score_flags(
    predictions: pl.DataFrame, relations: pl.DataFrame, pairs: pl.DataFrame, samples: int, seed: int
) -> pl.DataFrame:
    """Return the AUC, precision and recall of flags, overall and for each `domain` of `pairs`.

    The probabilities of `neural` are adjusted as in `predict`. Unlabelled relations are not scored.
    """
    rows = relations.join(pairs.select(*PAIR, "domain"), on=PAIR)
    scored = pl.concat(
        repeat_rows.with_columns(probability=adjust_relation_probability(pl.col("probability")))
        if name == "neural"
        else repeat_rows
        for (name, _), repeat_rows in predictions.join(
            rows, on="instance", maintain_order="left"
        ).group_by("configuration", "repeat", maintain_order=True)
    ).drop_nulls("label")
    flags = scored.with_columns(
        item="instance", gold_label=~pl.col("label"), probability=1 - pl.col("probability")
    )
    rows_by_domain = {
        "all": flags,
        **{d: flags.filter(domain=d) for d in flags["domain"].unique().sort()},
    }
    return pl.concat(
        compare_configurations(domain_rows, "nli", samples, seed).select(
            pl.lit(domain).alias("domain"),
            "configuration",
            pl.lit(domain_rows["item"].n_unique()).alias("relations"),
            pl.lit(domain_rows["gold_label"].mean()).alias("unsupported"),
            "^(auc|precision|recall)(_low|_high)?$",
        )
        for domain, domain_rows in rows_by_domain.items()
    )
