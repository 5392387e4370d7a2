"""Exporting a sheet, filling it in, comparing two, and training on the result."""

import json

import polars as pl
import pytest

from implied.datasets.labels.agreement import compute_agreement
from implied.errors import ImpliedError
from tests.support.workflow import Workspace


def fill_sheet(sheet, labels, path):
    """As a spreadsheet saves it: sorted otherwise, with semicolons and CRLF."""
    table = sheet.with_columns(label=pl.Series(labels)).reverse()
    table.write_csv(path, separator=";", line_terminator="\r\n", include_bom=True)
    return path


def test_from_a_sheet_to_a_model(tmp_path, model):
    run = Workspace(tmp_path / "run")
    run.configure(labels=None)
    sheet = run.run("labels").read_table("labels/unlabelled")
    assert sheet["hypothesis"][1] == "The firm [withdrew] the {drug}."
    assert (len(sheet), sheet["label"].count()) == (12, 0)
    first = fill_sheet(
        sheet, ["Y", "yes", "TRUE", "1", "n", "0", *[""] * 6], run.directory / "first.csv"
    )
    second = fill_sheet(
        sheet, ["Y", "Y", "Y", "N", "N", "N", "Y", *[""] * 5], run.directory / "second.csv"
    )
    summary, differing = compute_agreement(first, second)
    # They agree on 5 of 6, and would on 1/2 by chance.
    assert summary.startswith("6 instances have a label in both")
    assert summary.endswith("kappa: 0.667")
    assert differing.select("first", "second", "text").rows() == [("Yes", "No", sheet["text"][3])]

    rest = run.run("labels", labels="first.csv").read_table("labels/unlabelled")
    assert rest.equals(sheet[6:])
    fill_sheet(rest, ["No"] * 6, run.directory / "rest.csv")
    run.run("train", labels="[first.csv, rest.csv]")
    card = json.loads((run.directory / "results/model/model.json").read_text())
    assert (card["trained_on"][0]["relations"], card["trained_on"][0]["yes"]) == (12, 4)

    in_place = fill_sheet(rest, ["Yes"] * 6, run.directory / "results/labels/unlabelled.tsv")
    before = in_place.read_bytes()
    assert "unlabelled.tsv was edited" in run.run("labels", succeeds=False).output
    assert in_place.read_bytes() == before


def test_sheets_with_nothing_in_common(tmp_path):
    header = "file,pair_id,text_hash,predicate_start,argument_start,label\n"
    for name in "ab":
        (tmp_path / name).write_text(f"{header}{name},1,h0,0,5,Yes")
    with pytest.raises(ImpliedError, match="No instance has a label in both"):
        compute_agreement(tmp_path / "a", tmp_path / "b")
