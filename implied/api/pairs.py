"""Read and validate the user's pairs, from Python objects or from a file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from implied.api.frames import build_frame
from implied.api.long_runs import check_long_runs
from implied.datasets.marked import SPAN_COLUMNS, parse_spans
from implied.datasets.responses import join_passages
from implied.errors import ImpliedError
from implied.files.columns import PASSAGES, Columns, Record, format_column_names
from implied.files.limits import MAX_CHARACTERS
from implied.files.rows import find_non_text_error, read_records
from implied.files.text import UTF_8
from implied.syntax.language import is_non_english

Pairs = pl.DataFrame | pl.LazyFrame | Iterable[Sequence[str] | Mapping[str, Any]]

_MAX_LENGTHS = {"text": MAX_CHARACTERS, "hypothesis": 100_000}  # characters
MALFORMED_COLUMN = "malformed_because"  # present if a record of a file is malformed
_COLUMNS = Columns(("text",), ("id", "hypothesis", "question", *SPAN_COLUMNS), others=True)

VALIDATED_PAIRS = pl.Schema(
    {
        "row": pl.UInt32(),
        **dict.fromkeys([*PASSAGES, "question", "error"], pl.String()),
        **dict.fromkeys(SPAN_COLUMNS, pl.Int32()),
    }
)


def read_pairs(path: Path, encoding: str = UTF_8) -> pl.DataFrame:
    """Return a row per record. A malformed record keeps only its id and a `MALFORMED_COLUMN`."""
    records = [
        Record(location, values, error_message or find_non_text_error(values))
        for location, raw_values, error_message in read_records(path, _COLUMNS, encoding)
        for values in [join_passages(raw_values)]
    ]
    if not records:
        raise ImpliedError(f"{path} holds no pairs.")
    if all(record.error_message for record in records):
        raise ImpliedError(f"{records[0].location}: {records[0].error_message}")
    ids = Counter(str(record.values.get("id")) for record in records)

    def make_placeholder(record: Record) -> dict[str, Any]:
        """Keep the id only if it is unique, since it may be a fragment of another row's text."""
        record_id = record.values.get("id")
        location = record.location.removeprefix(f"{path.parent}/")
        known = {"id": record_id} if record_id is not None and ids[str(record_id)] == 1 else {}
        return known | {MALFORMED_COLUMN: f"{location}: {record.error_message}"}

    return build_pair_frame(
        [make_placeholder(r) if r.error_message else r.values for r in records], str(path)
    )


def build_pair_frame(pairs: Pairs, location: str = "pairs") -> pl.DataFrame:
    """Return `id`, `text`, `hypothesis`, any annotated spans, and the user's other columns."""
    table = build_frame(pairs, PASSAGES, ["question", *SPAN_COLUMNS], location)
    required = ["text"] if set(SPAN_COLUMNS[:4]) <= set(table.columns) else PASSAGES
    if missing := [name for name in required if name not in table.columns]:
        raise ImpliedError(
            f"{location} has no column `{missing[0]}`; it has "
            f"{format_column_names(table.columns)}. "
            f"It needs `text`, and either `hypothesis` or {', '.join(SPAN_COLUMNS[:4])}."
        )
    return table if "hypothesis" in table.columns else table.with_columns(hypothesis=None)


def validate_pairs(table: pl.DataFrame) -> pl.DataFrame:
    """Return each `row`'s passages and annotated spans, or its `error`."""
    used = table.select(
        name
        for name in (*PASSAGES, "question", *SPAN_COLUMNS, MALFORMED_COLUMN)
        if name in table.columns
    )
    rows = []
    for index, values in enumerate(used.iter_rows(named=True)):
        row = {name: "" if value is None else str(value) for name, value in values.items()}
        passages = [row[name] if row[name].strip() else None for name in PASSAGES]
        passages.append(row.get("question", "").strip() or None)
        try:
            rows.append((index, *passages, None, *_validate_row(row)))
        except ImpliedError as error:
            rows.append((index, None, None, None, str(error), *[None] * len(SPAN_COLUMNS)))
    return pl.DataFrame(rows, VALIDATED_PAIRS, orient="row")


def check_passage(name: str, passage: str, message_prefix: str = "") -> None:
    """Raise if `passage`, the value of `text` or `hypothesis`, is too long or not English."""
    if len(passage) > (limit := _MAX_LENGTHS[name]):
        raise ImpliedError(f"{message_prefix}`{name}` has over {limit:,} characters.")
    if is_non_english(passage):
        raise ImpliedError(f"{message_prefix}`{name}` is not English. Translate it first.")


def _validate_row(row: dict[str, str]) -> list[int | None]:
    if row.get(MALFORMED_COLUMN):
        raise ImpliedError(row[MALFORMED_COLUMN])
    offsets = parse_spans(row, "this row", required=False)
    set_columns = {
        name for name, edge in zip(SPAN_COLUMNS, offsets, strict=True) if edge is not None
    }
    for name in PASSAGES:
        check_passage(name, row[name])
        if not row[name].strip() and (name == "text" or not set_columns):
            raise ImpliedError(f"`{name}` is empty.")
    if len(row.get("question", "")) > (limit := _MAX_LENGTHS["hypothesis"]):
        raise ImpliedError(f"`question` has over {limit:,} characters.")
    if set_columns and not (
        set_columns >= set(SPAN_COLUMNS[:4]) or set_columns == set(SPAN_COLUMNS[4:])
    ):
        raise ImpliedError("Mark both the predicate and the argument, or neither.")
    text_starts = [start for start in offsets[0:4:2] if start is not None]
    check_long_runs(row["text"], row["hypothesis"], text_starts)
    return offsets
