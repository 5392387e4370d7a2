"""RAGTruth (Niu et al., 2024): language models' responses, with their unsupported spans.

Sources whose id is divisible by 3 are the test part. This is not RAGTruth's official split.
"""

import json
from collections.abc import Iterator

from implied.datasets.declaration import Dataset
from implied.datasets.records import JsonObject, make_response_reader
from implied.datasets.responses import (
    Response,
    Span,
    SpanKind,
)


def _parse_record(record: JsonObject, stem: str) -> Iterator[Response]:
    source, source_id = record["source"], int(record["source_id"])
    if isinstance(source, str):
        text, question, domain = source, "", "summary"
    elif "passages" in source:
        text, question, domain = source["passages"], source["question"], "qa"
    else:
        text, question, domain = json.dumps(source, ensure_ascii=False), "", "data2txt"
    for index, response in enumerate(record["responses"]):
        spans = list(map(_parse_span, response["labels"]))
        yield Response(
            text,
            response["response"],
            not spans,
            spans,
            question,
            domain,
            id=f"{source_id}/{index}",
            trainable=source_id % 3 != 0,
        )


def _parse_span(label: JsonObject) -> Span:
    kind: SpanKind = "contradicted" if "Conflict" in label["label_type"] else "absent"
    return Span(label["start"], label["end"], kind)


DATASET = Dataset(
    name="ragtruth",
    title="RAGTruth",
    terms="RAGTruth is under the MIT licence; its source texts are third parties'.",
    labelled_by="people (Niu et al. 2024)",
    url="https://raw.githubusercontent.com/vectara/FaithJudge/"
    "ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d/eval_data",
    version="ca35eb4",
    checksums={
        f"ragtruth_{domain}.jsonl": sha256
        for domain, sha256 in [
            ("summary", "18b34dfba2df8218dc2fe3f04296d9be136203f3f18a5bed23272f4d3ccd44ac"),
            ("qa", "72db1847b6f5102102d55ed8094c14abcfeeebeca37bbee8ed72d1e0041c6b62"),
            ("data2txt", "85a791ea9b9eb85294fb68c148dc35488fdbde8a47adaa7ddd53afa41f44d75b"),
        ]
    },
    record_fields=("source_id", "responses"),
    read_responses=make_response_reader(_parse_record, "RAGTruth"),
)
