"""Read a user's Parquet file."""

import io
from collections.abc import Iterator

import polars as pl

from implied.errors import ImpliedError
from implied.files.columns import Columns, Record
from implied.files.limits import read_whole
from implied.files.members import Member

_READ_ERRORS = (pl.exceptions.PolarsError, pl.exceptions.PanicException, ValueError, OverflowError)


def read_parquet_records(member: Member, columns: Columns) -> Iterator[Record]:
    """Yield the records of `member`, reading only the requested `columns`."""
    # Parquet's index is at its end: only a regular file can be read in batches.
    location = member.location
    is_regular_file = type(member.stream) is io.BufferedReader and location.lower().endswith(
        member.kind
    )
    source = (
        location if is_regular_file else read_whole(member.stream, location, "Unpack it first.")
    )
    try:
        table = pl.scan_parquet(source, glob=False)
        header = table.collect_schema().names()
        if columns.list_missing(header):
            raise columns.make_missing_error(location, header)
        names = columns.resolve_names(header, location)
        batches = table.select(pl.nth(list(names))).collect_batches()
        rows = (row for batch in batches for row in batch.iter_rows())
        for number, row in enumerate(rows, start=1):
            yield Record(
                f"{location}, record {number}", dict(zip(names.values(), row, strict=True))
            )
    except _READ_ERRORS as error:
        raise ImpliedError(f"{location} cannot be read as Parquet: {error}") from error
