import pytest

from implied.datasets.response_reading import read_responses
from implied.datasets.responses import Response, Span
from tests.support.data_files import write_json_lines


def make_record(doc_id=0, intrinsic=False, extrinsic=False, correction="Acme sold a mill."):
    return {
        "doc_id": doc_id,
        "article": "Text.",
        "candidate": "Acme sold a mine.",
        "has_error": intrinsic or extrinsic,
        "intrinsic_error": intrinsic,
        "extrinsic_error": extrinsic,
        "feedback": {"summary": correction},
    }


@pytest.mark.parametrize(
    ("intrinsic", "extrinsic", "kind"),
    [(True, False, "contradicted"), (False, True, "absent"), (True, True, None)],
)
def test_correction_gives_spans_and_a_supported_response(tmp_path, intrinsic, extrinsic, kind):
    path = write_json_lines(tmp_path / "train.jsonl", [make_record(0, intrinsic, extrinsic)])
    assert read_responses(path) == [
        Response("Text.", "Acme sold a mine.", False, [Span(12, 16, kind)], id="train/0"),
        Response("Text.", "Acme sold a mill.", True, domain="corrected", id="train/0/corrected"),
    ]


def test_error_without_correction_has_no_spans(tmp_path):
    path = write_json_lines(tmp_path / "train.jsonl", [make_record(0, True, correction="")])
    assert [(r.supported, r.spans) for r in read_responses(path)] == [(False, ())]


@pytest.mark.parametrize(
    ("name", "doc_id", "expected"),
    [("test", 100, True), ("test", 99_999, False), ("renamed", 100, False)],
)
def test_only_listed_rows_are_trainable(tmp_path, name, doc_id, expected):
    path = write_json_lines(tmp_path / f"{name}.jsonl.gz", [make_record(doc_id)])
    assert [(r.supported, r.trainable) for r in read_responses(path)] == [(True, expected)]
