"""The table reader, tested through `read_pairs` on files in every supported format."""

import csv
import gzip
import io
import json
import unicodedata
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
import pytest

from implied.api.frames import build_frame
from implied.api.pairs import build_pair_frame, read_pairs, validate_pairs
from implied.datasets.labels.agreement import compute_agreement
from implied.datasets.labels.reading import read_dataset_labels
from implied.datasets.reading import read_dataset
from implied.errors import ImpliedError
from tests.support.data_files import make_zip, read_documents, write_file

HEADER = ["id", "text", "hypothesis"]
ROWS = [
    ("007", ' He said "no", then left;\nthe caf\xe9\xa0shut.', "\u201cIt shut.\u201d"),
    ("NA", "=1+1 is a sum.", "It is."),
]


def format_delimited(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def build_workbook(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def build_parquet(records):
    pl.DataFrame(records).write_parquet(file := io.BytesIO())
    return file.getvalue()


def serialize_in_all_formats(header, rows):
    """One table in every format, by file name."""
    table, records = [header, *rows], [dict(zip(header, row, strict=True)) for row in rows]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    uppercase_header = [f" {name.upper().replace('_', ' ')} " for name in header]
    irregular_rows = [
        ["Article"],
        [],
        uppercase_header,
        [],
        rows[0],
        [""] * len(header),
        *rows[1:],
        [],
    ]
    return {
        "commas.csv": format_delimited(table),
        "semicolons.csv": "\ufeff" + format_delimited(table, delimiter=";"),
        "tabs.txt": format_delimited(table, delimiter="\t", lineterminator="\n"),
        "quoted.tsv": format_delimited(table, delimiter="\t", quoting=csv.QUOTE_ALL),
        "untidy.csv": format_delimited(irregular_rows),
        "joined.csv": format_delimited([header, rows[0], header, *rows[1:]]),
        "a {b} $c \xe9.CSV.gz": gzip.compress(format_delimited(table).encode()),
        "mac.zip": make_zip(
            {"a.csv": format_delimited(table), "__MACOSX/._a.csv": "\0", ".DS_Store": "\0"}
        ),
        "lines.jsonl": "\ufeff\n" + lines.replace("\n", "\r\n\r\n"),
        "lines.json": lines,
        "array.json": json.dumps(records),
        "indented.json": "\ufeff" + json.dumps(records, indent=2),
        "table.parquet": build_parquet(records),
        "sheet.xlsx": build_workbook([["Notes"]], irregular_rows),
    }


@pytest.mark.parametrize("name", serialize_in_all_formats(HEADER, ROWS))
def test_pairs_and_documents_are_read_in_every_format(tmp_path, name):
    path = write_file(tmp_path / name, serialize_in_all_formats(HEADER, ROWS)[name])
    assert read_pairs(path).to_dicts() == [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    if name != "tabs.txt":  # in a corpus, that is one document
        assert read_documents(path) == [row[:2] for row in ROWS]


@pytest.mark.parametrize("name", serialize_in_all_formats(HEADER, ROWS))
def test_label_sheets_are_read_in_every_format(tmp_path, name):
    header = ["file", "pair_id", "text_hash", "predicate_start", "argument_start", "label"]
    rows = [("a.xml", "007", "h1", 4, 0, True), ("a.xml", "NA", "h2", 9, 12, False)]
    sheet = write_file(tmp_path / name, serialize_in_all_formats(header, rows)[name])
    other = write_file(
        tmp_path / "other", format_delimited([header, rows[0], (*rows[1][:5], "Yes")])
    )
    summary, differing = compute_agreement(sheet, other)
    assert summary.startswith("2 instances have a label in both")
    assert differing.select("pair_id", "first", "second").rows() == [("NA", "No", "Yes")]


@pytest.mark.parametrize("name", serialize_in_all_formats(HEADER, ROWS))
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_span_offsets_index_the_unnormalized_text(tmp_path, name, form):
    text = unicodedata.normalize(form, " \U0001f600\xa0\u201cThe caf\xe9\u201d\nshut.")
    end = text.index("\u201d")
    header = ["text", "predicate_start", "predicate_end", "argument_start", "argument_end", "label"]
    rows = [(text, end + 2, end + 6, 8, end, "Yes"), ("It shut.", 3, 7, 0, 2, "No")]
    path = write_file(tmp_path / name, serialize_in_all_formats(header, rows)[name])
    pairs, annotated_spans = read_dataset([path])
    assert pairs["text"][0] == text
    assert annotated_spans.row(0)[2:6] == (end + 2, end + 6, 8, end)
    labels = read_dataset_labels("table", {path: "utf-8"})
    assert labels["label"].to_list() == [True, False]


@pytest.mark.parametrize(
    "names", [("premise", "hypothesis"), ("Sentence1", "Sentence2"), ("article", "summary")]
)
@pytest.mark.parametrize("name", ["commas.csv", "lines.jsonl", "table.parquet", "sheet.xlsx"])
def test_column_aliases_are_resolved(tmp_path, name, names):
    header = ["id", *names]
    expected = pl.DataFrame(ROWS, HEADER, orient="row")
    assert read_pairs(
        write_file(tmp_path / name, serialize_in_all_formats(header, ROWS)[name])
    ).equals(expected)
    assert build_pair_frame(pl.DataFrame(ROWS, header, orient="row")).equals(expected)


@pytest.mark.parametrize("title", [["Text"], ["Content", "News of 2024"], ['"Draft']])
def test_a_title_that_names_a_column_is_not_the_header(tmp_path, title):
    table = [HEADER, *ROWS]
    files = {
        "a.csv": f"{','.join(title)}\n{format_delimited(table)}",
        "a.xlsx": build_workbook([title, *table]),
    }
    for name, content in files.items():
        assert read_documents(write_file(tmp_path / name, content)) == [row[:2] for row in ROWS]


@pytest.mark.parametrize(
    "start",
    ["body,kind,lang\nA.,text,en", "body,kind,lang\nA.,article,id", "text,kind,lang\nA.,text,id"],
)
def test_a_row_that_names_a_column_is_not_the_header(tmp_path, start):
    path = write_file(tmp_path / "a.csv", f"{start}\nB.,video,en\n")
    assert read_documents(path) == [("a.csv#1", "A."), ("a.csv#2", "B.")]


def test_ambiguous_header_is_rejected(tmp_path):
    with pytest.raises(ImpliedError, match="could be 'body, kind, lang' or 'yes, text, id'"):
        read_documents(write_file(tmp_path / "a.csv", "body,kind,lang\nYes,text,id\n"))
    with pytest.raises(ImpliedError, match="could be 'text' or 'id, text'"):
        read_documents(write_file(tmp_path / "b.csv", "text\nIt fell.\nid,text\n1,It rose.\n"))


def test_a_row_of_formulas_without_values_is_not_dropped(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["text", "hypothesis"], ["A.", "B."], [], ["=A2", "=B2"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    valid, uncomputed = validate_pairs(read_pairs(tmp_path / "a.xlsx"))["error"]
    assert valid is None
    assert "a.xlsx, row 4: its formulas have no saved values" in uncomputed


def test_header_cell_may_contain_a_line_break(tmp_path):
    path = write_file(tmp_path / "a.csv", 'text,hypothesis,"gold\nlabel",id\nA.,B.,Yes,a\nC.\n"D')
    pair_table = read_pairs(path)
    assert pair_table.select("id", "gold\nlabel").rows() == [
        ("a", "Yes"),
        ("row 2", ""),
        ("row 3", None),
    ]
    assert validate_pairs(pair_table)["error"][2].startswith("a.csv, line 5:")


def test_unnamed_and_duplicate_columns_are_kept(tmp_path):
    path = write_file(tmp_path / "a.csv", ",text,hypothesis,Summary,note,note,\n0,A.,B.,c,d,e,\n")
    assert read_pairs(path).row(0, named=True) == {
        **{"column_1": "0", "text": "A.", "hypothesis": "B."},
        **{"Summary": "c", "note": "d", "note_6": "e", "id": 1},
    }


def test_a_workbooks_numbers_are_read_as_shown(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [HEADER, [7, "A._x000D_\nB.", "C."], [8.0, 1999, None]]:
        workbook.active.append(row)
    workbook.active["A2"].number_format = "000"
    workbook.save(tmp_path / "a.xlsx")
    assert read_pairs(tmp_path / "a.xlsx").rows() == [("007", "A.\nB.", "C."), ("8", "1999", "")]


@pytest.mark.parametrize(
    "rows",
    [
        [('"Go," he said.', "He spoke."), ('It is 5" long.', '"Long" fits.')],
        [('"Go, he said.', "He spoke."), ("It rained.", "It did.")],
        [('"Go, he said.', 'It is 5"'), ("It rained.", "It did.")],
        [('"Go, he said.', "He spoke."), ("It rained.", 'It is 5"')],
        [("He spoke.", '"Go'), ("It rained.", "It did."), ('"Stop," she said.', '"')],
    ],
)
def test_tsv_without_quoting_is_read_literally(tmp_path, rows):
    content = "".join("\t".join(row) + "\n" for row in [HEADER[1:], *rows])
    assert read_pairs(write_file(tmp_path / "a.tsv", content)).drop("id").rows() == rows


@pytest.mark.parametrize(
    ("name", "line", "pair_id", "error"),
    [
        (
            "a.csv",
            "b,Yes, it fell.,B.",
            "b",
            "a.csv, line 3: the header has 3 columns, and this row 4",
        ),
        ("a.csv", 'b,"Go" he said.,B.', "b", "a.csv, line 3: a quotation mark is out of place."),
        ("a.csv", 'b,"Go he said.,B.', "b", "a.csv, line 3: a quotation mark is out of place."),
        ("a.csv", "a", "row 2", "a.csv, line 3: the header has 3 columns, and this row 1"),
        ("a.jsonl", '{"id": "b", "text": ', "row 2", "a.jsonl, line 2: not JSON"),
        ("a.jsonl", '{"body": "A.", "content": "B."}', "row 2", "a.jsonl, line 2: `text` could be"),
        ("a.jsonl", "null", "row 2", "a.jsonl, line 2: a record must be an object"),
        ("a.jsonl", '{"id": "b"}', "b", "a.jsonl, line 2: `text` is missing; the record has id."),
        ("a.jsonl", '{"id": "b", "text": [["A."]]}', "b", "a.jsonl, line 2: `text` must be one"),
    ],
)
def test_malformed_pair_has_an_error_message(tmp_path, name, line, pair_id, error):
    valid = {
        "a.csv": "id,text,hypothesis\na,A.,B.\n%s\nc,A.,B.",
        "a.jsonl": "\n%s\n".join(json.dumps({"id": i, "text": "A.", "claim": "B."}) for i in "ac"),
    }
    pair_table = read_pairs(write_file(tmp_path / name, valid[name] % line))
    assert pair_table["id"].to_list() == ["a", pair_id, "c"]
    first, second, third = validate_pairs(pair_table)["error"]
    assert (first, second[: len(error)], third) == (None, error, None)


def test_unbalanced_quotation_mark_drops_no_row(tmp_path):
    pair_table = read_pairs(
        write_file(tmp_path / "a.csv", 'id,text,claim\na,"Go.,B.\nb,A.,It is 5"\n')
    )
    assert pair_table.select("id", "hypothesis").rows() == [("a", None), ("b", 'It is 5"')]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "lacks these columns: text"),
        ("a.csv", "Title\nleft,right\nA.,B.", "lacks these columns: text.* has left, right"),
        ("a.csv", "text,hypothesis\n", "holds no pairs"),
        ("a.csv", "text,other\nA.,B.", "no column `hypothesis`; it has text, other"),
        ("a.csv", "premise,article,claim\nA,B,C", "line 1: `text` could be .* premise, article"),
        ("a.csv", "id,ID,text,hypothesis\n1,2,A.,B.", "`id` could be any of the columns id, ID"),
        ("a.csv", "id,text,hypothesis\n1,A.,B.\n1,C.,D.", "two rows have the id '1'"),
        (
            "a.csv",
            'text,hypothesis\n"A.\nHe said "no".",B.',
            "line 2: a quotation has no clear end",
        ),
        ("a.json", '[\n{"text": "A."}\n{', "a.json, line 3: not JSON"),
        ("a.json", '{"data": []}', "`text` is missing; the record has data"),
        (
            "a.xlsx",
            build_workbook([HEADER], [HEADER]),
            "'Sheet1' and 'Sheet2' both have the columns",
        ),
        ("a.xlsx", build_workbook([HEADER])[:-50], "cannot be read as a workbook"),
        ("a.xls", b"\xd0\xcf", "Save it as .xlsx or CSV"),
    ],
    ids=range(13),
)
def test_invalid_table_is_rejected(tmp_path, name, content, message):
    with pytest.raises(ImpliedError, match=message):
        read_pairs(write_file(tmp_path / name, content))


def test_json_has_empty_and_padded_values_as_a_sheet_does(tmp_path):
    spans = {"predicate_start": 4, "predicate_end": 8, "argument_start": 1, "argument_end": 3}
    missing_values = dict.fromkeys(["id", "group", "hypothesis", "second_label"], float("nan"))
    record = {
        "text": " It shut.",
        "label": "Yes ",
        "labelled_by": " model",
        **spans,
        **missing_values,
    }
    path = write_file(tmp_path / "a.jsonl", json.dumps(record))
    pairs = read_dataset([path])[0].select("text", "hypothesis", "topic")
    assert pairs.rows() == [(" It shut.", None, None)]
    labels = read_dataset_labels("table", {path: "utf-8"})
    assert labels.rows() == [("a.jsonl", "1", True, None, "model")]
    assert read_documents(path) == [("a.jsonl#1", " It shut.")]


def test_lone_surrogates_are_replaced(tmp_path):
    record = {"id": "\ud800", "text": "a\udc00", "hypothesis": "\0b", "\ud800": 1}
    expected = [{"id": "\ufffd", "text": "a\ufffd", "hypothesis": "\0b", "\ufffd": 1}]
    assert read_pairs(write_file(tmp_path / "a.jsonl", json.dumps(record))).to_dicts() == expected
    assert build_pair_frame([record]).to_dicts() == expected


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (pl.DataFrame({"text": [b"A."], "hypothesis": ["B."]}), "`text` holds Binary"),
        ({"text": ["A."], "hypothesis": ["B."]}, "`hypothesis` must be one string"),
        (Path("pairs.csv"), "item 1 must be a dict"),
    ],
)
def test_invalid_python_input_is_rejected(pairs, message):
    with pytest.raises(ImpliedError, match=message):
        build_pair_frame(pairs)


def test_pandas_frame_and_series_are_accepted():
    frame = pd.DataFrame({"Premise": ["A.", None]})
    for items in (frame, frame["Premise"]):
        assert build_frame(items, ["text"], [], "documents").rows() == [("A.", 1), (None, 2)]
