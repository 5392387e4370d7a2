from implied.datasets.response_reading import read_responses
from implied.datasets.responses import Response
from tests.support.data_files import write_json_lines


def test_only_fully_supported_claims_are_supported(tmp_path):
    record = {"claim": "Acme rose.", "evidence": ["One.", "Two."], "supporting_sentences": [[0]]}
    expected = {"supported": True, "partially_supported": False, "not_supported": False}
    records = [record | {"label": label, "meta": {"id": label}} for label in expected]
    assert read_responses(write_json_lines(tmp_path / "dev.jsonl", records)) == [
        Response("One.\n\nTwo.", "Acme rose.", value, id=label) for label, value in expected.items()
    ]
