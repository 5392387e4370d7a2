"""DeFacto (Liu et al., 2023): one-sentence news summaries, with people's corrections.

A correction is a further supported response, in the domain "corrected". Only the rows that
defacto_trainable.json lists are trainable: the others share an article with other benchmarks'
test files.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from implied.datasets.declaration import Dataset
from implied.datasets.records import JsonObject, make_response_reader
from implied.datasets.responses import (
    Response,
    SpanKind,
    find_edited_spans,
)


@cache
def _read_trainable_ids() -> set[str]:
    doc_ids = json.loads(Path(__file__).with_name("defacto_trainable.json").read_text())
    return {f"{stem}/{doc_id}" for stem in doc_ids for doc_id in doc_ids[stem]}


def _parse_record(record: JsonObject, stem: str) -> Iterator[Response]:
    row_id, candidate = f"{stem}/{record['doc_id']}", record["candidate"]
    response = Response(
        record["article"],
        candidate,
        not record["has_error"],
        id=row_id,
        trainable=row_id in _read_trainable_ids(),
    )
    if response.supported or not (correction := record["feedback"]["summary"]):
        yield response
        return
    kind: SpanKind | None = None
    if record["intrinsic_error"] != record["extrinsic_error"]:
        kind = "contradicted" if record["intrinsic_error"] else "absent"
    yield response._replace(spans=find_edited_spans(correction, candidate, kind))
    yield response._replace(
        hypothesis=correction, supported=True, domain="corrected", id=f"{row_id}/corrected"
    )


DATASET = Dataset(
    name="defacto",
    title="DeFacto",
    terms="DeFacto is under the MIT licence; its articles are third parties'.",
    labelled_by="people (Liu et al. 2023)",
    url="https://raw.githubusercontent.com/microsoft/DeFacto/"
    "a7e70a2fab6b6953f88a2e56d5b14feb4ff5beef/data",
    version="a7e70a2",
    checksums={
        "train.jsonl": "53a0e42f2d627170e00d3db32a367bfe8280f2a61c77aee6e2f8a2a354b72f78",
        "val.jsonl": "f7f4ec9c2526d5e7bb542dcfb05d5df6444d9840cc3036ef6b90a8d5377b6466",
        "test.jsonl": "5d3539be0cb1d71a9ec5e148a273e5744def10ece3184646bfaaeb033bc4e72c",
    },
    record_fields=("candidate", "has_error"),
    read_responses=make_response_reader(_parse_record, "DeFacto"),
)
