"""A user's own instances: a table of Texts, each with a predicate span and an argument span."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

lazy import polars as pl

from implied.datasets.columns import HYPOTHESIS_SPANS, MARKED, TEXT_SPANS
from implied.datasets.declaration import Dataset
from implied.datasets.labels.values import build_label_table, parse_label_columns
from implied.datasets.pairs import PAIR, Pair
from implied.errors import ImpliedError
from implied.files.rows import Row, parse_integer, read_rows

SPAN_COLUMNS = [*TEXT_SPANS, *HYPOTHESIS_SPANS]


def build_span_table(rows: Sequence[Sequence[object]]) -> pl.DataFrame:
    """Return the table of annotated spans. A row is a pair's key, then its `SPAN_COLUMNS`."""
    schema = dict.fromkeys(PAIR, pl.String) | dict.fromkeys(SPAN_COLUMNS, pl.Int32)
    return pl.DataFrame(rows, schema=schema, orient="row")


def _read_rows(path: Path, encoding: str) -> Iterator[tuple[str, str, Row]]:
    """Yield each row after its id (by default its 1-based index) and its location."""
    for index, (location, row) in enumerate(read_rows(path, MARKED, encoding), start=1):
        yield row.get("id") or str(index), location, row


def _read_pairs(path: Path, encoding: str) -> tuple[list[Pair], pl.DataFrame]:
    return parse_marked_pairs(path.name, _read_rows(path, encoding))


def parse_marked_pairs(
    file: str, records: Iterable[tuple[str, str, Row]]
) -> tuple[list[Pair], pl.DataFrame]:
    """Return the pairs and annotated spans of `records`: each an id, a location and a row."""
    pairs, spans = [], []
    for pair_id, location, row in records:
        hypothesis = row["hypothesis"] if row.get("hypothesis", "").strip() else None
        pairs.append(Pair(file, pair_id, row["text"], hypothesis, topic=row.get("group") or None))
        spans.append((file, pair_id, *parse_spans(row, location, required=True)))
    return pairs, build_span_table(spans)


def _read_labels(path: Path, encoding: str) -> pl.DataFrame:
    return parse_marked_labels(path.name, _read_rows(path, encoding))


def parse_marked_labels(file: str, records: Iterable[tuple[str, str, Row]]) -> pl.DataFrame:
    """Return a row for each of `records` that has a label."""
    rows = [
        (file, pair_id, *labels)
        for pair_id, location, row in records
        if (labels := parse_label_columns(row, location))
    ]
    return build_label_table(rows, dict.fromkeys(PAIR, pl.String))


def parse_spans(row: Row, location: str, required: bool) -> list[int | None]:
    """Return the `SPAN_COLUMNS` of `row`. With `required`, those in the Text must be set."""
    return [
        offset
        for passage, prefix in [("text", ""), ("hypothesis", "hypothesis_")]
        for word in ("predicate", "argument")
        for offset in _parse_span(row, passage, prefix + word, location, required and not prefix)
    ]


def _parse_span(
    row: Row, passage: str, word: str, location: str, required: bool
) -> tuple[int, int] | tuple[None, None]:
    cells = {column: row.get(column, "") for column in (f"{word}_start", f"{word}_end")}
    if not required and not any(cells.values()):
        return None, None
    start, end = (parse_integer(cells, column, location) for column in cells)
    text = row.get(passage, "")
    splits_word = any(0 < i < len(text) and text[i - 1 : i + 1].isalpha() for i in (start, end))
    if end > len(text) or not text[start:end].strip() or splits_word:
        raise ImpliedError(
            f"{location}: the span of `{word}`, {start} to {end}, is not whole words of "
            f"`{passage}`. Offsets count characters from 0, and the end is exclusive."
        )
    return start, end


DATASET = Dataset(
    name="table",
    title="a table of marked instances",
    record_fields=("predicate_start",),
    read_pairs=_read_pairs,
    read_labels=_read_labels,
    instance_source="text_spans",
    is_user_table=True,
)
