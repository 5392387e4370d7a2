from pathlib import Path

import polars as pl
import pytest

from implied.datasets.labels.attaching import attach_labels
from implied.datasets.labels.reading import read_labels
from implied.datasets.labels.summary import summarize_labels
from implied.errors import ImpliedError
from implied.files.columns import Columns
from implied.files.rows import read_rows
from implied.files.tables import write_table

CLEAN = """file,pair_id,text_hash,predicate_start,argument_start,label
a.xml,007,h1,4,0,Yes
a.xml,NA,h2,9,12,No
a.xml,3,h3,1,2,
"""


def read_label_text(tmp_path, text):
    (tmp_path / "labels.csv").write_bytes(text.encode())
    return read_labels({tmp_path / "labels.csv": "utf-8"})


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        "My labels\n\n" + CLEAN.replace(",", "\t").replace("pair_id", " Pair ID") + "\t\t\n",
        CLEAN.replace("Yes", " y").replace("No", "FALSE").replace(",4,", ',"4.0",'),
        CLEAN + "a.xml,007,h1,4,0,1\n",
        CLEAN.replace("Yes", "1.0").replace("No", "0.0"),
    ],
    ids=range(6),
)
def test_label_file_variants_parse_identically(tmp_path, text):
    assert read_label_text(tmp_path, text).rows() == [
        ("a.xml", "7", "h1", 4, 0, True, None, "unstated"),
        ("a.xml", "NA", "h2", 9, 12, False, None, "unstated"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("No", "maybe"), "line 3: `label` is 'maybe'"),
        (CLEAN.replace(",9,", ",nine,"), "line 3: `predicate_start`"),
        (CLEAN.replace("label", "answer"), "lacks these columns: label\\."),
        (CLEAN + "a.xml,007,h1,4,0,No\n", "line 5: an earlier line has the opposite"),
        (CLEAN.replace("label", "label,format").replace("Yes", "Yes,2"), "format 2 is unknown"),
        (CLEAN.replace("h2", '"h2'), "quotation marks"),
    ],
    ids=range(6),
)
def test_malformed_label_file_raises(tmp_path, text, message):
    with pytest.raises(ImpliedError, match=message):
        read_label_text(tmp_path, text)


def test_bundled_label_file():
    labels = read_labels({Path(__file__).parents[2] / "resources/labels.tsv": "utf-8"})
    assert labels["labelled_by"].unique().to_list() == ["model"]
    assert labels["second_label"].count() >= 200
    assert labels["file"].n_unique() == 6


def test_labels_join_on_text_hash_and_normalized_id(tmp_path):
    pairs = pl.DataFrame(
        {"file": "a.xml", "pair_id": ["07", "NA"], "text_hash": ["h1", "edited"]}
    ).with_columns(group=0, entailed=True)
    alignments = pairs.with_row_index("instance").with_columns(
        predicate_start=pl.Series([4, 9]),
        argument_start=pl.Series([0, 12]),
        predicate_end=20,
        argument_end=20,
        status=pl.lit("instance"),
    )
    instances = attach_labels(alignments, pairs, read_label_text(tmp_path, CLEAN))
    assert instances.select("pair_id", "label").rows() == [("07", True), ("NA", None)]


def test_summary():
    instances = pl.DataFrame(
        {
            "label": [True, True, False, False, None],
            "second_label": [True, False, False, False, None],
            "entailed": [True, False, False, False, True],
        }
    )
    # Agreement is 3/4 and chance 1/2 * 1/4 + 1/2 * 3/4 = 1/2, so kappa is 1/2.
    assert summarize_labels(instances, 6).row(0) == pytest.approx(
        (5, 4, 1, 2, 0.5, 1, 1 / 3, 4, 0.75, 0.5)
    )


def test_text_is_not_written_as_a_formula(tmp_path):
    write_table(pl.DataFrame({"id": ["=1+1", 'a\n"b"\tc'], "=n": [-1, 2]}), tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text().splitlines()[:2] == ["id\t'=n", "'=1+1\t-1"]
    rows = read_rows(tmp_path / "a.tsv", Columns(("id", "'=n")))
    assert [row["id"] for _, row in rows] == ["=1+1", 'a\n"b"\tc']
