"""A seeded random table, written in each format, is read back unchanged."""

import random

import pytest

from implied.files.columns import Columns
from implied.files.rows import read_rows
from tests.files.test_tables import HEADER, ROWS, serialize_in_all_formats

FRAGMENTS = [
    *["a", "Zorb", "007", "1.5", "NA", "null", "text", "caf\xe9", "e\u0301", "\U0001f600"],
    *[" ", "\xa0", "\t", "\n", "\u2028", ",", ";", "|", '"', '""', "'", "\\", "=", "{", "<&>"],
]


def generate_table(generator):
    """Return a header in random order, and rows whose passages may contain any separator."""
    header = generator.sample(HEADER, len(HEADER))
    rows = []
    for index in range(generator.randint(1, 6)):
        row = {"id": f"{index:03}"}
        for name in ("text", "hypothesis"):
            row[name] = "".join(generator.choices(FRAGMENTS, k=generator.randint(0, 8)))
        rows.append(tuple(row[name] for name in header))
    return header, rows


def strip_padding(rows):
    return [{name: value.lstrip(" ") for name, value in row.items()} for row in rows]


@pytest.fixture(scope="module")
def tables():
    generated = [generate_table(random.Random(seed)) for seed in range(30)]
    return [(header, rows, serialize_in_all_formats(header, rows)) for header, rows in generated]


@pytest.mark.parametrize("name", serialize_in_all_formats(HEADER, ROWS))
def test_random_table_round_trips(tmp_path, tables, name):
    path = tmp_path / name
    for header, rows, contents in tables:
        content = contents[name]
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        actual = [row for _, row in read_rows(path, Columns(("text",), ("id", "hypothesis")))]
        expected = [dict(zip(header, row, strict=True)) for row in rows]
        if name == "untidy.csv":  # its header declares that spaces after a separator are padding
            actual, expected = strip_padding(actual), strip_padding(expected)
        assert actual == expected, content
