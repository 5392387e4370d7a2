"""Read the pairs of a data set, in any declared format."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from implied.datasets.groups import assign_groups
from implied.datasets.marked import build_span_table
from implied.datasets.pairs import PAIR, build_pair_table
from implied.datasets.registry import detect_dataset, list_datasets
from implied.errors import ImpliedError
from implied.files.text import UTF_8


def read_dataset(
    paths: Sequence[Path], encodings: Mapping[str, str] | None = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the pairs with their `group`, and the annotated spans, which may be empty."""
    pairs, span_tables = [], []
    for path in paths:
        encoding = (encodings or {}).get(str(path), UTF_8)
        read_pairs = detect_dataset(path, encoding).read_pairs
        path_pairs, spans = read_pairs(path, encoding) if read_pairs else ([], None)
        if not any(pair.text for pair in path_pairs):
            formats = "; ".join(d.title for d in list_datasets().values() if d.read_pairs)
            raise ImpliedError(f"{path} holds no pairs. The formats of a data set are: {formats}.")
        pairs += path_pairs
        if spans is not None:
            span_tables.append(spans)
    table = build_pair_table(pairs)
    for file, pair_id in table.filter(pl.struct(PAIR).is_duplicated()).select(PAIR).rows():
        raise ImpliedError(f"{file}: two pairs have the id '{pair_id}'. Give each its own.")
    return assign_groups(table), pl.concat(span_tables or [build_span_table([])])
