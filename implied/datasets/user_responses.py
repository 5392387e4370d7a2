"""A user's own labelled responses, from a table or from Python rows."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from implied.datasets.labels.values import parse_label
from implied.datasets.responses import Response, Span, join_passages, validate_response
from implied.errors import ImpliedError
from implied.files.columns import Columns
from implied.files.rows import read_records

_COLUMNS = Columns(("text", "hypothesis"), ("id", "question", "label", "spans"))


def read_response_table(path: Path, encoding: str) -> Iterator[Response]:
    """Read a table in any supported file format, with the columns of `parse_responses`."""
    records = read_records(path, _COLUMNS, encoding)
    for index, (location, values, error_message) in enumerate(records, start=1):
        if error_message:
            raise ImpliedError(f"{location}: {error_message}")
        yield _parse_row(values, index, location)


def list_records(rows: Any) -> list[Any]:
    """Return the rows of a Polars or pandas frame as dicts, or the items of another iterable."""
    if hasattr(rows, "lazy"):
        rows = rows.lazy().collect().iter_rows(named=True)
    elif hasattr(rows, "itertuples"):
        rows = rows.to_dict("records")
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise ImpliedError(f"`rows` is a {type(rows).__name__}; expected a list or a frame.")
    return list(rows)


def parse_responses(rows: Any) -> list[Response]:
    """Validate `rows`, which are mappings, or a Polars or pandas frame.

    A row has `text` (a string or a list of passages), `hypothesis`, optionally `question` and
    `id`, and `label` or `spans`. `spans` is a list, or its JSON text, of `[start, end]` or of
    mappings with `start`, `end` and optionally `kind`. Without `label`, a response is supported
    exactly if `spans` is an empty list.
    """
    responses = []
    for index, row in enumerate(list_records(rows), start=1):
        location = f"`rows`, row {index}"
        if not isinstance(row, Mapping):
            raise ImpliedError(f"{location} is a {type(row).__name__}; expected a dict.")
        cells = list(row.values())
        names = _COLUMNS.resolve_names(list(map(str, row)), location)
        responses.append(_parse_row({name: cells[i] for i, name in names.items()}, index, location))
    return responses


def _parse_row(row: Mapping[str, Any], index: int, location: str) -> Response:
    values = {name: _normalize_cell(cell) for name, cell in row.items()}
    label = values.get("label")
    supported = None if label is None else parse_label(str(label).strip(), "label", location)
    try:
        spans = _parse_spans(values.get("spans"))
        if supported is None and spans is None:
            raise ValueError("`label` and `spans` are both missing or empty; expected one of them")
        if supported and spans:
            raise ValueError(f"`label` is {label!r}, but `spans` lists unsupported spans")
        text = join_passages(values).get("text")
        hypothesis = values.get("hypothesis")
        if not _normalize_cell(text) or hypothesis is None:
            raise ValueError(f"`{'text' if hypothesis else 'hypothesis'}` is missing or empty")
        response = Response(
            text,  # type: ignore[arg-type]  # `validate_response` checks the type
            hypothesis,
            not spans if supported is None else supported,
            spans or (),
            values.get("question") or "",
            id=str(index if values.get("id") is None else values["id"]),
        )
        return validate_response(response)
    except ValueError as error:
        raise ImpliedError(f"{location}: {error}.") from error


def _normalize_cell(cell: Any) -> Any:
    """Convert NumPy values to Python's, and NaN and blank strings to None."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    is_nan = isinstance(cell, float) and math.isnan(cell)
    return None if is_nan or (isinstance(cell, str) and not cell.strip()) else cell


def _parse_spans(cell: Any) -> list[Span] | None:
    if isinstance(cell, str):
        try:
            cell = json.loads(cell)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"`spans` is {cell[:50]!r}; expected JSON such as [[0, 5]]") from error
    if cell is None:
        return None
    if not isinstance(cell, list | tuple):
        raise ValueError(f"`spans` is a {type(cell).__name__}; expected a list")
    spans = []
    for item in map(_normalize_cell, cell):
        fields = list(map(item.get, Span._fields)) if isinstance(item, Mapping) else item
        if not isinstance(fields, list | tuple) or len(fields) not in (2, 3):
            raise ValueError(f"`spans` contains {item!r:.50}; expected [start, end] or an object")
        spans.append(Span(*map(_normalize_cell, fields)))
    return spans
