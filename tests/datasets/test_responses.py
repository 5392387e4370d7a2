"""Labelled responses from users' rows and tables, and from data sets with labelled relations."""

import polars as pl
import pytest

from implied.datasets.reading import read_dataset
from implied.datasets.response_reading import read_responses
from implied.datasets.responses import LabelledRelation, Response, Span, find_edited_spans
from implied.datasets.user_responses import parse_responses
from implied.errors import ImpliedError
from tests.support.data_files import (
    make_rte_xml,
    write_file,
    write_json_lines,
    write_qasem_file,
    write_tne_file,
)

ROW = {"text": "A.\n\nB.", "hypothesis": " Acme fell."}
ROWS = [
    ROW | {"question": "Who?", "label": "Yes", "spans": None},
    ROW | {"question": None, "label": None, "spans": '[{"start": 1, "end": 5, "kind": "absent"}]'},
    ROW | {"question": None, "label": None, "spans": "[]"},
    ROW | {"question": None, "label": "0", "spans": "[[6, 10]]"},
]
EXPECTED = [
    Response(*ROW.values(), True, question="Who?", id="1"),
    Response(*ROW.values(), False, [Span(1, 5, "absent")], id="2"),
    Response(*ROW.values(), True, id="3"),
    Response(*ROW.values(), False, [Span(6, 10)], id="4"),
]


def test_rows_frames_and_files_give_equal_responses(tmp_path):
    frame = pl.DataFrame(ROWS)
    frame.write_csv(tmp_path / "a.csv")
    frame.write_parquet(tmp_path / "a.parquet")
    write_json_lines(tmp_path / "a.jsonl.gz", ROWS)
    assert parse_responses(ROWS) == parse_responses(frame) == EXPECTED
    assert read_responses(tmp_path) == EXPECTED * 3


def test_nested_passages_and_spans(tmp_path):
    row = ROW | {"id": 2, "text": ["A.", "B."], "spans": [{"start": 1, "end": 5, "kind": "absent"}]}
    pl.DataFrame([row]).write_parquet(tmp_path / "a.parquet")
    assert parse_responses([row]) == read_responses(tmp_path / "a.parquet") == [EXPECTED[1]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"label": float("nan")}, "both missing or empty"),
        ({"label": "maybe"}, "is 'maybe'"),
        ({"label": True, "spans": [[1, 5]]}, "is True, but"),
        ({"label": True, "text": [" "]}, "text. is missing or empty"),
        ({"label": True, "hypothesis": None}, "hypothesis. is missing or empty"),
        ({"label": True, "text": [1]}, "expected a string"),
        ({"spans": "1-5"}, "expected JSON"),
        ({"spans": [1, 5]}, "contains 1"),
        ({"spans": [[1, 50]]}, "1 to 50; expected"),
        ({"spans": [{"start": 1}]}, "1 to None"),
        ({"spans": [[1, 5, "wrong"]]}, "is 'wrong'"),
    ],
)
def test_invalid_row_raises(changes, message):
    with pytest.raises(ImpliedError, match=f"row 2: .*{message}"):
        parse_responses([ROWS[0], ROW | changes])


def test_source_without_responses_raises(tmp_path):
    with pytest.raises(ImpliedError, match="neither the name of a data set nor an existing path"):
        read_responses(str(tmp_path / "absent"))
    with pytest.raises(ImpliedError, match="is TNE, which has no labelled responses"):
        read_responses(write_tne_file(tmp_path / "a.jsonl", [1]))


def test_deletion_marks_the_following_word():
    assert find_edited_spans("Lee will not pay.", "Lee will pay.") == [Span(9, 12)]


def test_qasem_relations(tmp_path):
    (response,) = read_responses(write_qasem_file(tmp_path / "dev.jsonl"))
    assert response.supported is None
    assert {response.hypothesis[slice(*r.predicate)] for r in response.relations} == {"withdrew"}
    assert [(response.hypothesis[slice(*r.argument)], r.supported) for r in response.relations] == [
        ("The firm", True),
        ("the drug", True),
        ("from a town", False),
        ("today", False),
    ]


def test_rte_relations_come_from_label_files(tmp_path):
    pair = '<pair id="{}" value="FALSE"><t>Text.</t><h>The U.S. fell.</h></pair>'
    path = write_file(tmp_path / "a.xml", make_rte_xml(pair.format(1), pair.format(2)))
    text_hash = read_dataset([path])[0]["text_hash"][0]
    header = "file,pair_id,text_hash,predicate_start,argument_start,label\n"
    labels = write_file(
        tmp_path / "a.csv", f"{header}a.xml,2,{text_hash},9,4,Yes\na.xml,1,stale,9,4,No"
    )
    assert [(r.id, r.supported) for r in read_responses(path)] == [
        ("a.xml/1", False),
        ("a.xml/2", False),
    ]
    assert [(r.id, r.relations) for r in read_responses(path, label_paths=[labels])] == [
        ("a.xml/2", [LabelledRelation((9, 13), (4, 8), True)])
    ]
