"""A store of a model's output for each text, computed once across shards and data sets.

A store directory holds a JSON description and immutable Parquet segments with one row per key. A
segment is named `FIRST_KEY-LAST_KEY-sha256-DIGEST.parquet`, so a job opens only the segments that
overlap its shard, and detects damage. Segments of release 0.1.0 have a random suffix instead.
"""

import hashlib
import io
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from implied.errors import ImpliedError
from implied.files.atomic import stage_atomic_write
from implied.files.hashing import compute_file_digest
from implied.files.parquet import compute_batch_spans, read_parquet, scan_parquet
from implied.progress import track_progress

Compute = Callable[[pl.DataFrame], pl.DataFrame]  # from requests to a row for each

_DIGEST_MARKER = "-sha256-"


class Store:
    """Rows keyed on the first column of `schema`. A request has that column and `text`."""

    def __init__(
        self,
        root: Path,
        description: Mapping[str, object],
        description_name: str,
        schema: pl.Schema,
        segment_characters: int,
        former_values: Mapping[str, Collection[object]] | None = None,
    ) -> None:
        """`description` lists everything that the rows depend on.

        `segment_characters` bounds a job's memory, and the work that an interruption loses.
        Directories under `root` whose description has one of the `former_values` for each of its
        keys were written by an earlier release. They are read in place and never written.
        """
        self._description = json.dumps(description, indent=2, sort_keys=True)
        self.directory = root / hashlib.sha256(self._description.encode()).hexdigest()[:16]
        self._description_path = self.directory / description_name
        self._schema, self._key, self._segment_characters = (
            schema,
            schema.names()[0],
            segment_characters,
        )
        self._former_directories = [
            path.parent
            for path in sorted(root.glob(f"*/{description_name}"))
            if former_values and _has_values(read_description(path), former_values)
        ]

    def fill(
        self, requests: pl.DataFrame, load: Callable[[], Compute], trust_former: bool = True
    ) -> pl.Series:
        """Compute the missing rows and return their keys. If there are none, skip `load`.

        Unless `trust_former`, a row that only a former directory has counts as missing.
        """
        key = self._key
        directories = [self.directory, *(self._former_directories if trust_former else ())]
        stored = self._scan(directories, requests[key]).select(key).collect()
        missing = requests.join(stored, on=key, how="anti").unique(key).sort(key)
        if len(missing):
            compute = load()
            with stage_atomic_write(self._description_path) as path:
                path.write_text(self._description)
            batches = list(split_segments(missing, self._segment_characters))
            for batch in track_progress(batches, f"Reading {len(missing):,} texts", len(batches)):
                write_segment(self.directory, compute(batch))
        return missing[key]

    def read_rows(self, keys: pl.Series) -> pl.DataFrame:
        """Return one row per key, sorted by key. `fill` must have been called for `keys`."""
        stored = self._scan([self.directory, *self._former_directories], keys)
        rows = stored.unique(self._key, keep="first").sort(self._key).collect()
        if len(rows) < keys.n_unique():
            raise ImpliedError(f"Files in {self.directory} changed while in use. Run again.")
        return rows

    def scan_former_rows(self, keys: pl.Series) -> pl.LazyFrame:
        """Scan the rows for `keys` in the directories of earlier releases only."""
        return self._scan(self._former_directories, keys)

    def _scan(self, directories: Iterable[Path], keys: pl.Series) -> pl.LazyFrame:
        paths = []
        if len(keys):
            first, last = (f"{key:016x}" for key in keys.sort().gather([0, -1]))
            paths = [
                path
                for directory in directories
                for path in sorted(directory.glob("*.parquet"))
                if path.name[:16] <= last and path.name[17:33] >= first and is_intact(path)
            ]
        if not paths:
            return self._schema.to_frame().lazy()
        return scan_parquet(paths).filter(pl.col(self._key).is_in(keys.implode()))


def split_segments(requests: pl.DataFrame, characters: int) -> Iterator[pl.DataFrame]:
    """Yield consecutive slices of `requests`, each with about `characters` of `text`."""
    for start, length in compute_batch_spans(requests["text"].str.len_chars(), characters):
        yield requests.slice(start, length)


def write_segment(directory: Path, rows: pl.DataFrame) -> None:
    """Write `rows`, which are sorted by their first column, atomically."""
    buffer = io.BytesIO()
    rows.write_parquet(buffer)
    content, keys = buffer.getbuffer(), rows.to_series()
    digest = hashlib.sha256(content).hexdigest()[:32]
    name = f"{keys[0]:016x}-{keys[-1]:016x}{_DIGEST_MARKER}{digest}.parquet"
    with stage_atomic_write(directory / name) as path:
        path.write_bytes(content)


def is_intact(segment: Path) -> bool:
    """Check `segment` against its digest or, if it has none, check that it decodes in full."""
    status = segment.stat()
    return _verify_segment(segment, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=65_536)
def _verify_segment(segment: Path, _file_status: tuple[int, ...]) -> bool:
    if expected_digest := segment.stem.partition(_DIGEST_MARKER)[2]:
        return compute_file_digest(segment)[:32] == expected_digest
    try:
        keys = read_parquet(segment).to_series()
        first, last = (int(bound, 16) for bound in segment.name.split("-")[:2])
        return keys.is_sorted() and bool(keys.is_between(first, last).all())
    except pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError:
        return False


def read_description(path: Path) -> dict[str, Any]:
    """Return a store's description, or an empty one if the file is damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except ValueError, TypeError:
        return {}


def _has_values(description: dict[str, Any], values: Mapping[str, Collection[object]]) -> bool:
    return all(description.get(name) in accepted for name, accepted in values.items())
