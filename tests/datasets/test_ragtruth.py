import pytest

from implied.datasets.response_reading import read_responses
from implied.datasets.responses import Response, Span
from implied.errors import ImpliedError
from tests.support.data_files import write_json_lines


def make_record(source_id, source, end=9):
    labels = [
        {"start": 0, "end": 4, "label_type": "Evident Conflict"},
        {"start": 5, "end": end, "label_type": "Subtle Baseless Info"},
    ]
    responses = [
        {"response": "Acme rose.", "labels": []},
        {"response": "Zeta fell.", "labels": labels},
    ]
    return {"source_id": source_id, "source": source, "responses": responses}


@pytest.mark.parametrize(
    ("source", "text", "question", "domain"),
    [
        ("Acme rose.", "Acme rose.", "", "summary"),
        (
            {"question": "Who rose?", "passages": "passage 1:Acme"},
            "passage 1:Acme",
            "Who rose?",
            "qa",
        ),
        ({"name": "Café", "stars": None}, '{"name": "Café", "stars": null}', "", "data2txt"),
    ],
)
def test_source_types_and_span_kinds(tmp_path, source, text, question, domain):
    spans = [Span(0, 4, "contradicted"), Span(5, 9, "absent")]
    assert read_responses(write_json_lines(tmp_path / "a.jsonl.gz", [make_record(7, source)])) == [
        Response(text, "Acme rose.", True, [], question, domain, id="7/0"),
        Response(text, "Zeta fell.", False, spans, question, domain, id="7/1"),
    ]


def test_source_ids_divisible_by_3_are_not_trainable(tmp_path):
    path = write_json_lines(tmp_path / "a.jsonl", [make_record(i, "Text.") for i in (8, 9, "12")])
    assert [response.trainable for response in read_responses(path)] == [True] * 2 + [False] * 4


def test_span_outside_response_raises(tmp_path):
    with pytest.raises(ImpliedError, match=r"line 1 is not a RAGTruth record.*5 to 99"):
        read_responses(write_json_lines(tmp_path / "a.jsonl", [make_record(1, "Text.", end=99)]))
