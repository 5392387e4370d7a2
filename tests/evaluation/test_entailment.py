import polars as pl

from implied.evaluation.entailment import predict_entailment, select_implied_instances


def test_each_rte_configuration_adds_its_own_instances():
    """Each pair has one instance, true if the pair is entailed. All probabilities are 0.6."""
    index = pl.int_range(40)
    pairs = pl.select(
        file=pl.lit("f"),
        pair_id=index,
        text_doc=index,
        group=index,
        entailed=index % 2 == 0,
        split=pl.when(index < 20).then(pl.lit("dev")).otherwise(pl.lit("test")),
    )
    alignments = pairs.select("file", "pair_id", instance=index, status=pl.lit("instance"))
    instances = pl.select(instance=index, label=pl.when(index != 38).then(index % 2 == 0))
    scores = instances.with_columns(configuration=pl.lit("paper"), repeat=0, probability=0.6)
    implied = select_implied_instances(instances, scores)
    assert [len(instance_ids) for instance_ids in implied.values()] == [0, 19, 40]
    predictions = predict_entailment(pairs, alignments, pl.Series([1.0] * 40), implied)
    accepted = predictions.filter(pl.col("probability") >= 0.5)
    assert accepted.filter(configuration="reference_labels")["pair_id"].to_list() == [
        *range(20, 38, 2)
    ]
    assert len(accepted.filter(configuration="explicit_only")) == 20
