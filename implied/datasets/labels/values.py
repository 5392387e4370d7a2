"""Parse the label columns, which label files and users' tables share."""

from collections.abc import Mapping, Sequence
from typing import Any

lazy import polars as pl

from implied.errors import ImpliedError
from implied.files.rows import Row

_BOOLEANS = dict.fromkeys(["yes", "y", "true", "1"], True) | dict.fromkeys(
    ["no", "n", "false", "0"], False
)


def parse_label(cell: str, column: str, location: str) -> bool | None:
    """Parse Yes or No in any common spelling. Return None if `cell` is empty."""
    value = cell.lower()
    value = value.removesuffix(".0") or value  # pandas writes 1.0 in a column with missing values
    if value and value not in _BOOLEANS:
        raise ImpliedError(f"{location}: `{column}` is '{cell}'. Use Yes, No or nothing.")
    return _BOOLEANS.get(value)


def parse_label_columns(row: Row, location: str) -> tuple[bool, bool | None, str] | None:
    """Return `label`, `second_label` and `labelled_by`, or None if `label` is empty."""
    if (label := parse_label(row.get("label", ""), "label", location)) is None:
        return None
    second_label = parse_label(row.get("second_label", ""), "second_label", location)
    return label, second_label, row.get("labelled_by", "").lower() or "unstated"


def build_label_table(
    rows: Sequence[Sequence[object]], key_schema: Mapping[str, Any]
) -> pl.DataFrame:
    """Each row is a key, then the label columns. `second_label` serves only for agreement."""
    labels = {"label": pl.Boolean, "second_label": pl.Boolean, "labelled_by": pl.String}
    return pl.DataFrame(rows, schema={**key_schema, **labels}, orient="row")
