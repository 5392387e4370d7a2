"""Read and write the Parquet files that rules pass to each other."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from implied.files.atomic import stage_atomic_write

Paths = str | Path | Iterable[str | Path]


def scan_parquet(paths: Paths) -> pl.LazyFrame:
    """Scan one file, or a table's shards in order. Paths are not glob patterns."""
    path_list = [paths] if isinstance(paths, str | Path) else paths
    return pl.scan_parquet([str(path) for path in path_list], glob=False)


def read_parquet(paths: Paths) -> pl.DataFrame:
    """Read one file, or concatenate a table's shards in order."""
    return scan_parquet(paths).collect()


def compute_batch_spans(sizes: pl.Series, limit: int) -> list[tuple[int, ...]]:
    """Return each batch's (start, length). Only a batch's last item takes it past `limit`."""
    batch = (sizes.cast(pl.Int64).cum_sum() - sizes) // limit
    lengths = batch.rle().struct["len"]
    return list(zip(lengths.cum_sum() - lengths, lengths, strict=True))


def read_batches(path: str, size: pl.Expr, limit: int) -> Iterator[pl.DataFrame]:
    """Yield a table that is sorted by `doc` in batches of whole documents, at least one.

    `size` aggregates a document's rows to the quantity that `limit` bounds.
    """
    documents = scan_parquet(path).group_by("doc").agg(rows=pl.len(), size=size).sort("doc")
    sizes = documents.collect(engine="streaming")
    row_offsets = [0, *sizes["rows"].cum_sum()]
    for first, count in compute_batch_spans(sizes["size"], limit) or [(0, 0)]:
        yield (
            scan_parquet(path)
            .slice(row_offsets[first], row_offsets[first + count] - row_offsets[first])
            .collect()
        )


def write_batches(batches: Iterable[pl.DataFrame], path: str) -> int:
    """Write `batches` to one file, with one in memory at a time, and return the row count."""
    parts: list[Path] = []
    row_count = 0
    with stage_atomic_write(Path(path)) as output_path:
        for batch in batches:
            parts.append(output_path.with_name(f"part{len(parts)}"))
            batch.write_parquet(parts[-1], compression="lz4")
            row_count += len(batch)
        if len(parts) == 1:
            parts[0].rename(output_path)
        else:
            scan_parquet(parts).sink_parquet(output_path, compression="lz4")
    return row_count
