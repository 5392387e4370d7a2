import json

from implied.datasets.response_reading import read_responses
from implied.datasets.responses import Span
from tests.support.data_files import write_file


def test_directory_of_domains_where_samsum_is_not_trainable(tmp_path):
    write_file(tmp_path / "LICENSE.txt", "Terms.")
    record = {"doc": "Text.", "original_summary": "Lee will pay."}
    for domain, summary, label in [("podcast", "Lee will not pay.", 0), ("samsum", "Lee pays.", 1)]:
        records = [record | {"id": f"{domain}_1", "summary": summary, "label": label}]
        write_file(tmp_path / f"summedits_{domain}.json", json.dumps(records))
    assert [(r.domain, r.supported, r.spans, r.trainable) for r in read_responses(tmp_path)] == [
        ("podcast", False, [Span(9, 12)], True),
        ("samsum", True, (), False),
    ]
