"""Convert a user's rows, as Python objects, to a frame with ids."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from os import PathLike
from typing import Any

import numpy as np
import polars as pl

from implied.datasets.responses import PASSAGE_SEPARATOR, join_passages
from implied.errors import ImpliedError
from implied.files.columns import Columns
from implied.files.rows import find_non_text_error
from implied.files.text import replace_surrogates

_SCALAR_TYPE_SETS = ({str}, {bool}, {int}, {int, float})


def build_frame(items: Any, passages: list[str], others: list[str], location: str) -> pl.DataFrame:
    """Convert `items`: a frame, mappings, or sequences of the `passages`.

    Those columns, `others` and `id` get their canonical names. `id` defaults to the row number.
    """
    columns = Columns((), ("id", *passages, *others), others=True)
    if isinstance(items, pl.DataFrame | pl.LazyFrame):
        table = items.lazy().collect().fill_nan(None)
        table.columns = list(columns.resolve_names(table.columns, location).values())
        if "hypothesis" in passages and table.schema.get("text") == pl.List(pl.String):
            table = table.with_columns(pl.col("text").list.join(PASSAGE_SEPARATOR))
    else:
        records = items.to_dict("records") if hasattr(items, "itertuples") else items  # pandas
        if isinstance(records, str | bytes | Mapping) or not isinstance(records, Iterable):
            records = [records]
        table = _convert_records(records, passages, columns, location)
    for name, dtype in table.schema.items():
        if name in columns.optional and (dtype.is_nested() or dtype in (pl.Binary, pl.Object)):
            raise ImpliedError(
                f"{location}: `{name}` holds {dtype}. Give one string or number a row."
            )
    return _fill_ids(table, location)


def _convert_records(
    items: Any, passages: list[str], columns: Columns, location: str
) -> pl.DataFrame:
    rows = []
    for number, item in enumerate(items, start=1):
        values = [item] if isinstance(item, str | bytes | PathLike | float | None) else item
        if isinstance(values, Sequence) and len(values) == len(passages):
            values = dict(zip(passages, values, strict=True))
        if not isinstance(values, Mapping):
            raise ImpliedError(
                f"{location}: item {number} must be a dict, or {' and '.join(passages)}. "
                f"Its type is {type(item).__name__}."
            )
        named = columns.resolve_names(list(map(str, values)), f"{location}, item {number}").values()
        row = dict(zip(named, values.values(), strict=True))
        rows.append(join_passages(row) if "hypothesis" in passages else row)
        if error_message := find_non_text_error(rows[-1]):
            raise ImpliedError(f"{location}, item {number}: {error_message}")
    names = dict.fromkeys(name for row in rows for name in row) or passages
    return pl.DataFrame(_build_column(name, [row.get(name) for row in rows]) for name in names)


def _build_column(name: str, raw_values: list[Any]) -> pl.Series:
    """Keep scalar values of one type. Convert any other column to strings."""
    values = [value.item() if isinstance(value, np.generic) else value for value in raw_values]
    values = [None if isinstance(value, float) and value != value else value for value in values]
    types = {type(value) for value in values if value is not None}
    dates = types in ({date}, {datetime})
    if dates or (types - {str} and any(types <= type_set for type_set in _SCALAR_TYPE_SETS)):
        typed = pl.Series(name, values, strict=False)
        # Arrow, and therefore `to_pandas`, has no 128-bit integers.
        if typed.null_count() == values.count(None) and typed.dtype not in (pl.Int128, pl.UInt128):
            return typed

    def format_value(value: object) -> str:
        nested = isinstance(value, list | tuple | dict)
        return replace_surrogates(json.dumps(value, default=str) if nested else str(value))

    return pl.Series(
        name, [None if value is None else format_value(value) for value in values], pl.String
    )


def _fill_ids(table: pl.DataFrame, location: str) -> pl.DataFrame:
    number = pl.int_range(1, pl.len() + 1)
    if "id" not in table.columns:
        return table.with_columns(id=number)
    blank = pl.col("id").cast(pl.String).fill_null("") == ""
    if table.select(blank.any()).item():
        filled = pl.when(blank).then(pl.format("row {}", number)).otherwise(pl.col("id"))
        table = table.with_columns(id=filled)
    check_ids(table["id"], location)
    return table


def check_ids(ids: pl.Series, location: str) -> None:
    """Raise if `ids` has a duplicate."""
    for repeated in ids.filter(ids.is_duplicated()):
        raise ImpliedError(f"{location}: two rows have the id '{repeated}'. Give each its own.")
