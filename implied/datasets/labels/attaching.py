"""Join labels to instances."""

import polars as pl

from implied.datasets.alignments import INSTANCE_KEY
from implied.datasets.columns import LABEL_COLUMNS
from implied.datasets.labels.reading import NORMALIZED_ID
from implied.datasets.pairs import PAIR
from implied.files.rows import normalize_id

_ENDS = ["predicate_end", "argument_end"]  # two annotated phrases may have the same start offset


def attach_labels(
    relations: pl.DataFrame, pairs: pl.DataFrame, labels: pl.DataFrame
) -> pl.DataFrame:
    """Return each alignment row with its labels and its pair's `group` and `entailed`.

    The join key is every column of `labels` except `LABEL_COLUMNS`. A missing label is null.
    """
    instances = relations.select("instance", "status", *INSTANCE_KEY, *_ENDS)
    instances = instances.join(pairs.select(*PAIR, "group", "entailed"), on=PAIR)
    normalized_ids = {pair_id: normalize_id(pair_id) for pair_id in pairs["pair_id"]}
    keyed = instances.with_columns(pl.col("pair_id").replace(normalized_ids).alias(NORMALIZED_ID))
    key = labels.drop(LABEL_COLUMNS).columns
    join_key = [pl.col(name).str.normalize("NFC") if name == "file" else name for name in key]
    labelled = keyed.join(labels, on=join_key, how="left")
    return labelled.select(*instances.columns, *LABEL_COLUMNS).sort("instance")
