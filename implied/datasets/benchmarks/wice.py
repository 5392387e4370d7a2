"""WiCE (Kamoi et al., 2023): Wikipedia sentences, each with the web page that it cites."""

from collections.abc import Iterator

from implied.datasets.declaration import Dataset
from implied.datasets.records import JsonObject, make_response_reader
from implied.datasets.responses import (
    PASSAGE_SEPARATOR,
    Response,
)

_SUPPORTED = {"supported": True, "partially_supported": False, "not_supported": False}


def _parse_record(record: JsonObject, stem: str) -> Iterator[Response]:
    text = PASSAGE_SEPARATOR.join(record["evidence"])
    yield Response(text, record["claim"], _SUPPORTED[record["label"]], id=record["meta"]["id"])


DATASET = Dataset(
    name="wice",
    title="WiCE",
    terms="WiCE is under ODC-BY; the cited pages are third parties'.",
    labelled_by="people (Kamoi et al. 2023)",
    url="https://raw.githubusercontent.com/ryokamoi/wice/"
    "ddeb6c183665e2a20c5f03c5aa07f03888b9870f/data/entailment_retrieval/claim",
    version="ddeb6c1",
    checksums={"dev.jsonl": "67531ca79bde4c81d3752fb69d9cb0d3d6763de5c3028f548b83ef053a6f8042"},
    record_fields=("claim", "supporting_sentences"),
    read_responses=make_response_reader(_parse_record, "WiCE"),
)
