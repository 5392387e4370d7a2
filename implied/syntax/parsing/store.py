"""The parse store: each text is parsed once for each parser."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from implied.files.parquet import read_parquet
from implied.files.store import Compute, Store, is_intact, write_segment
from implied.syntax.tokens import TOKENS

FORMAT = 1
SEGMENT_CHARACTERS = 1_000_000

Parser = Callable[[pl.DataFrame], pl.DataFrame]  # from rows of `doc` and `text` to their tokens

# The only parser that `Recognizer` ran in release 0.1.0, where threads or an interrupt could
# corrupt its embedding cache. A damaged parse is well formed, so only parsing again detects it.
_UNVERIFIED_PARSER = frozendict(parser="spacy", entities=True, presplit=False)


class ParseCounts(NamedTuple):
    """How many documents one call of `ParseStore.add_missing` parsed."""

    parsed: int  # documents that had no valid stored parse
    verified: int  # documents whose parse of release 0.1.0 was parsed again and found equal


class ParseStore:
    """A `Store` with one row per document, whose columns are lists of token attributes."""

    def __init__(
        self,
        root: Path,
        parser: Mapping[str, object],
        former_values: Mapping[str, Collection[object]] | None = None,
    ) -> None:
        """`parser` lists everything that the parses depend on. See `Store` for `former_values`."""
        schema = TOKENS.to_frame().group_by("doc").agg(pl.all()).schema
        self._store = Store(
            root / f"v{FORMAT}", parser, "parser.json", schema, SEGMENT_CHARACTERS, former_values
        )
        self._needs_verification = _UNVERIFIED_PARSER.items() <= parser.items()
        self.directory = self._store.directory

    def add_missing(
        self, documents: pl.DataFrame, load_parser: Callable[[], Parser]
    ) -> ParseCounts:
        """Parse the documents that have no trusted parse. If there are none, no parser loads."""

        def load_compute() -> Compute:
            parser = load_parser()
            return lambda batch: batch.select("doc").join(
                parser(batch).group_by("doc").agg(pl.all()),
                on="doc",
                how="left",
                maintain_order="left",
            )

        docs = self._store.fill(documents, load_compute, trust_former=not self._needs_verification)
        former = self._store.scan_former_rows(docs).unique("doc").sort("doc").collect()
        current = self._store.read_rows(former["doc"])
        verified_count = int(former.to_struct().eq_missing(current.to_struct()).sum())
        return ParseCounts(len(docs) - verified_count, verified_count)

    def tokens(self, docs: pl.Series) -> pl.DataFrame:
        """Return the token table of the stored `docs`, sorted by `doc`."""
        return self._store.read_rows(docs).drop_nulls("token").explode(TOKENS.names()[1:])


def prune_parses(directory: Path, docs: pl.Series) -> int:
    """Delete damaged segments and the parses not in `docs`. Return the count of those parses."""
    dropped_count = 0
    for path in list(directory.glob("*.parquet")):
        if is_intact(path):
            segment = read_parquet(path)
            kept = segment.filter(pl.col("doc").is_in(docs.implode()))
            if len(kept) == len(segment):
                continue
            dropped_count += len(segment) - len(kept)
            if len(kept):
                write_segment(directory, kept)
        path.unlink()
    return dropped_count
