"""Table 4: whether implied relations help a simple RTE system."""

import polars as pl

from implied.datasets.pairs import PAIR
from implied.errors import ImpliedError
from implied.evaluation.bootstrap import THRESHOLD, compare_configurations
from implied.evaluation.coverage import compute_relation_coverage
from implied.models.expected_f1 import ExpectedF1Regression


def select_implied_instances(
    instances: pl.DataFrame, predictions: pl.DataFrame
) -> dict[str, pl.Series]:
    """Map each configuration's name to the ids of the instances that it accepts."""
    scores = predictions.sort("repeat").group_by("configuration", "instance")
    mean = scores.agg(pl.mean("probability").round(12))
    accepted = mean.filter(pl.col("probability") >= THRESHOLD)
    accepted_instances = {
        "explicit_only": instances["instance"].clear(),
        "reference_labels": instances.filter("label")["instance"],
        "algorithm": accepted.filter(configuration="paper")["instance"],
        "neural": accepted.filter(configuration="neural")["instance"],
    }
    if "neural" not in mean["configuration"]:
        del accepted_instances["neural"]
    if not instances["label"].count():
        del accepted_instances["reference_labels"]
    return accepted_instances


def predict_entailment(
    pairs: pl.DataFrame, alignments: pl.DataFrame, lexical: pl.Series, implied: dict[str, pl.Series]
) -> pl.DataFrame:
    """Fit each configuration on the development pairs and predict the test pairs.

    If `pairs` has the column `nli` (entailment log-odds), it is also a single-feature baseline. An
    RTE-6 sentence that is not a candidate gets probability 0, which lowers recall.
    """
    is_candidate = pl.col("text_doc").is_not_null()
    is_train = (pl.col("split") == "dev") & is_candidate & pl.col("entailed").is_not_null()
    if pairs.filter(is_train)["entailed"].n_unique() < 2 or "test" not in pairs["split"]:
        raise ImpliedError(
            "The RTE experiment needs `dataset` files or directories with 'dev' and with 'test' "
            "in their names, and the development pairs need both YES and NO "
            "(for RTE-6, from a gold file)."
        )
    relations = {
        name: compute_relation_coverage(pairs, alignments, accepted_instances)
        for name, accepted_instances in implied.items()
    }
    baselines = {"lexical_only": ["lexical_coverage"]}
    baselines |= {"nli": ["nli"]} if "nli" in pairs.columns else {}
    tables = []
    for name in (*relations, *baselines):
        table = pairs.with_columns(lexical_coverage=lexical, relation_coverage=relations.get(name))
        columns = baselines.get(name, ["lexical_coverage", "relation_coverage"])
        train, test = table.filter(is_train), table.filter(split="test")
        model = ExpectedF1Regression().fit(train[columns].to_numpy(), train["entailed"].to_numpy())
        probability = model.predict_proba(test[columns].to_numpy())[:, 1]
        tables.append(test.with_columns(configuration=pl.lit(name), probability=probability))
    tables.append(test.with_columns(configuration=pl.lit("all_yes"), probability=1.0))
    return pl.concat(tables, how="vertical_relaxed").select(
        "configuration",
        *PAIR,
        "group",
        "entailed",
        "^.+_coverage$",
        "^(topic|h_id|doc_id|s_id)$",
        probability=pl.col("probability") * is_candidate,
    )


def score_entailment(predictions: pl.DataFrame, samples: int, seed: int) -> pl.DataFrame:
    """Return metrics per configuration, with paired differences from `explicit_only`.

    Scores pool all test pairs (RTE-6's micro-average). The result is empty if no pair has a label.
    """
    items = predictions.drop_nulls("entailed").with_columns(
        repeat=0, item=pl.int_range(pl.len()).over("configuration"), gold_label="entailed"
    )
    metric_names = ["recall", "precision", "f1", "accuracy", "auc"]
    if items.is_empty():
        return pl.DataFrame(schema=["configuration", "pairs", *metric_names])
    return compare_configurations(items, "explicit_only", samples, seed).select(
        "configuration",
        pl.lit(items["item"].n_unique()).alias("pairs"),
        *metric_names,
        *(f"^{metric}_(low|high|delta.*|p)$" for metric in metric_names[2:]),
    )
