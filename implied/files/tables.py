"""Write result tables as TSV."""

import json
from pathlib import Path

import polars as pl
import polars.selectors as cs

from implied.files.header import FORMULA

_SIGNED_NUMBER = r"^[+-][$\xa3\u20ac]?[.,]?[0-9]+([., ][0-9]+)*\.?([eE][+-]?[0-9]+)? ?%?$"


def write_table(table: pl.DataFrame, path: Path, for_spreadsheets: bool = False) -> None:
    """Write TSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.

    Excel reads a file as UTF-8 only after a byte-order mark, which other readers may reject.
    """
    nested_columns = [name for name, dtype in table.schema.items() if dtype.is_nested()]
    table = table.with_columns(
        pl.Series(name, [json.dumps(x, default=str) for x in table[name].to_list()], pl.String)
        for name in nested_columns
    )
    text_columns = (cs.string(include_categorical=True) | cs.enum()).cast(pl.String)
    escaped_table = table.with_columns(_escape_formulas(text_columns))
    names = pl.lit(pl.Series(table.columns, dtype=pl.String))
    escaped_table.columns = pl.select(_escape_formulas(names)).to_series().to_list()
    escaped_table.write_csv(path, separator="\t", float_precision=6, include_bom=for_spreadsheets)


def _escape_formulas(text: pl.Expr) -> pl.Expr:
    escaped = text.str.replace(f"^({FORMULA})", "'$1")
    return pl.when(text.str.contains(_SIGNED_NUMBER)).then(text).otherwise(escaped)
