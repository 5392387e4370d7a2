"""Discovery of the data sets, and their downloads."""

import hashlib
import json
import subprocess
import sys
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

import pytest

from implied.datasets import registry
from implied.datasets.response_reading import read_responses
from implied.errors import ImpliedError
from tests.support.data_files import write_json_lines
from tests.support.servers import send_response, serve_http

RECORD = {"source_id": 1, "source": "Text.", "responses": [{"response": "Yes.", "labels": []}]}


def test_listing_and_detection_do_not_import_polars(tmp_path):
    code = (
        "import sys; from implied.datasets.registry import find_dataset, list_packages; "
        "print('tne' in list_packages(), find_dataset(sys.argv[1]).name, 'polars' in sys.modules)"
    )
    path = write_json_lines(tmp_path / "a.jsonl", [{"qas": []}])
    output = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert output.split() == ["True", "qasem", "False"]


@pytest.mark.parametrize(
    ("source", "expected"), [("rte1-3", "rte"), ("tne", "tne"), ("ragtruth-qa", "ragtruth")]
)
def test_download_name_selects_dataset(source, expected):
    assert registry.find_dataset(source).name == expected


def test_response_dataset_is_rejected_where_instances_are_required(tmp_path):
    with pytest.raises(ImpliedError, match="is RAGTruth, which has no labelled instances"):
        registry.detect_dataset(write_json_lines(tmp_path / "a.jsonl", [RECORD]))


def test_named_dataset_is_downloaded_once(tmp_path, monkeypatch):
    files = {
        f"ragtruth_{name}.jsonl": json.dumps(RECORD | {"source": name}).encode() for name in "ab"
    }
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            send_response(self, 200, files[self.path[1:]])

    with serve_http(Handler) as url:
        checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        dataset = replace(registry.get_dataset("ragtruth"), url=url, checksums=checksums)
        monkeypatch.setattr(registry, "list_datasets", lambda: {"ragtruth": dataset})
        assert [response.text for response in read_responses("ragtruth-b", tmp_path)] == ["b"]
        assert [response.text for response in read_responses("ragtruth", tmp_path)] == ["a", "b"]
    assert requests == ["/ragtruth_b.jsonl", "/ragtruth_a.jsonl"]
