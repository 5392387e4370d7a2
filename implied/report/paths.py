"""Remove absolute paths from tables, which may be shared."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl


def remove_parent_paths(table: pl.DataFrame, sources: Iterable[str]) -> pl.DataFrame:
    """In every string column, shorten each absolute path in `sources` to its last component."""
    paths = [source for source in sources if Path(source).is_absolute()]
    for source in sorted(paths, key=len, reverse=True):
        name = Path(source).name.replace("$", "$$")
        table = table.with_columns(pl.col(pl.String).str.replace_all(pl.escape_regex(source), name))
    return table
