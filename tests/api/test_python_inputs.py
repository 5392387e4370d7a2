"""Arguments and return values of the Python interface."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from implied import ImpliedError, Recognizer
from implied.api.pairs import build_pair_frame
from implied.api.results import Assessment


@pytest.mark.parametrize(
    "value", [Path("a.txt"), io.StringIO("A."), object(), {"A."}, bytearray(b"A"), np.array([1])]
)
def test_object_is_not_converted_to_text(value):
    recognizer = Recognizer()
    frame = pd.DataFrame({"text": [value], "hypothesis": ["It fell."]})
    for pairs in ([(value, "It fell.")], [{"text": "It fell.", "hypothesis": value}], frame):
        with pytest.raises(ImpliedError, match="must be one string"):
            recognizer.assess(pairs)
    with pytest.raises(ImpliedError, match="must be one string"):
        recognizer.discover([{"text": value}])


@pytest.mark.parametrize("documents", [Path("a.txt"), [Path("a.txt")]])
def test_path_as_document_names_the_fix(documents):
    with pytest.raises(ImpliedError, match="read_text"):
        Recognizer().discover(documents)


@pytest.mark.parametrize("top", [-1, 0, 1.5, "3", None, True])
def test_invalid_top_is_an_error(top):
    with pytest.raises(ImpliedError, match="`top` is"):
        Recognizer().discover(["It fell."], top=top)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("threshold", value) for value in (float("nan"), 2, "0.5", None, True)),
        *[("gpu", "no"), ("store", True), ("model", 0.7), ("cache", b"a")],
    ],
)
def test_invalid_constructor_argument_is_an_error(name, value):
    with pytest.raises(ImpliedError, match=f"`{name}` is"):
        Recognizer(**{name: value})


def test_carried_columns_convert_to_pandas():
    row = {"text": "A.", "hypothesis": None, "id": 2**70, "path": Path("a"), "count": -5}
    table = build_pair_frame([row])
    _, pairs = Assessment(table, table, table).to_pandas()
    assert pairs.loc[0, ["id", "path", "count"]].tolist() == [str(2**70), "a", -5]


def test_import_is_lazy_and_keeps_the_csv_field_limit():
    program = """
import csv, sys
from implied import ImpliedError
assert "polars" not in sys.modules
limit = csv.field_size_limit()
import implied.files.delimited
assert csv.field_size_limit() == limit
"""
    subprocess.run([sys.executable, "-c", program], check=True)
