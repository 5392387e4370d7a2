"""Read label files, or the labels in a data set's own files."""

from collections.abc import Mapping
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import polars as pl

from implied.datasets.alignments import ALIGNMENTS, INSTANCE_KEY
from implied.datasets.columns import LABEL_COLUMNS
from implied.datasets.labels.values import build_label_table, parse_label_columns
from implied.datasets.pairs import normalize_unicode
from implied.datasets.registry import get_dataset
from implied.errors import ImpliedError
from implied.files.columns import PASSAGES, Columns
from implied.files.rows import Row, normalize_id, parse_integer, read_rows

FORMAT = 1
NORMALIZED_ID = "normalized_id"  # `normalize_id(pair_id)`: a spreadsheet may have rewritten the id

_COLUMNS = Columns((*INSTANCE_KEY, "label"), (*LABEL_COLUMNS[1:], "format", *PASSAGES))


class LabelledRow(NamedTuple):
    """The parsed label columns of a label file's row, and the row itself."""

    label: bool
    second_label: bool | None
    labelled_by: str
    row: Row


def read_dataset_labels(layout: str, files: Mapping[Path, str]) -> pl.DataFrame:
    """Read the instance labels of the data set named `layout`.

    `files` maps paths to encodings: the data set's own if it is self-labelled, else label files.
    """
    dataset = get_dataset(layout)
    if not dataset.read_labels:
        return read_labels(files)
    labels = pl.concat(starmap(dataset.read_labels, files.items()))
    if "labelled_by" in labels:
        return labels
    return labels.with_columns(
        second_label=pl.lit(None, pl.Boolean), labelled_by=pl.lit(dataset.labelled_by)
    )


def read_labels(files: Mapping[Path, str]) -> pl.DataFrame:
    """Read label files into one table. `files` maps each path to its encoding."""
    rows = [(*key, *value[:3]) for key, value in read_labelled_rows(files).items()]
    table = build_label_table(rows, {name: ALIGNMENTS[name] for name in INSTANCE_KEY})
    return table.rename({"pair_id": NORMALIZED_ID})


def read_labelled_rows(files: Mapping[Path, str]) -> dict[tuple[object, ...], LabelledRow]:
    """Return the rows that have a label, by key. A key may repeat only with the same label."""
    rows: dict[tuple[object, ...], LabelledRow] = {}
    for path, encoding in files.items():
        for location, row in read_rows(path, _COLUMNS, encoding):
            _check_format(row, location)
            if labels := parse_label_columns(row, location):
                offsets = (parse_integer(row, name, location) for name in INSTANCE_KEY[3:])
                pair_key = normalize_unicode(row["file"]), normalize_id(row["pair_id"])
                key = (*pair_key, row["text_hash"], *offsets)
                if rows.setdefault(key, LabelledRow(*labels, row)).label != labels[0]:
                    raise ImpliedError(
                        f"{location}: an earlier line has the opposite label. Remove one."
                    )
    return rows


def _check_format(row: Row, location: str) -> None:
    if row.get("format") and parse_integer(row, "format", location) != FORMAT:
        raise ImpliedError(
            f"{location}: label format {row['format']} is unknown; this version of implied "
            f"reads format {FORMAT}. Upgrade it."
        )
