"""Compare two label files."""

from pathlib import Path

import polars as pl

from implied.datasets.alignments import INSTANCE_KEY
from implied.datasets.labels.reading import read_labelled_rows
from implied.datasets.labels.summary import compute_kappa
from implied.errors import ImpliedError
from implied.files.text import UTF_8


def compute_agreement(first: Path, second: Path, encoding: str = UTF_8) -> tuple[str, pl.DataFrame]:
    """Return a summary, and the rows whose labels differ, with the texts from `first`."""
    first_rows, second_rows = (
        read_labelled_rows({first: encoding}),
        read_labelled_rows({second: encoding}),
    )
    shared_keys = [key for key in first_rows if key in second_rows]
    if not shared_keys:
        raise ImpliedError(f"No instance has a label in both {first} and {second}.")
    rows = [
        (
            *key,
            first_rows[key].label,
            second_rows[key].label,
            *map(first_rows[key].row.get, ("hypothesis", "text")),
        )
        for key in shared_keys
    ]
    columns = [*INSTANCE_KEY, "first", "second", "hypothesis", "text"]
    table = pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)
    differing = table.filter(pl.col("first") != pl.col("second"))
    kappa = compute_kappa(table["first"], table["second"])
    summary = (
        f"{len(shared_keys):,} instances have a label in both sheets "
        f"({len(first_rows):,} and {len(second_rows):,} in each). "
        f"They differ on {len(differing):,}. Cohen's kappa: "
        + ("undefined, since all labels are the same." if kappa is None else f"{kappa:.3f}")
    )
    yes_no = pl.col("first", "second").replace_strict({True: "Yes", False: "No"})
    return summary, differing.with_columns(yes_no)
