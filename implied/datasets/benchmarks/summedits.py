"""SummEdits (Laban et al., 2023): a language model's edits of summaries, labelled by people."""

from collections.abc import Iterator

from implied.datasets.declaration import Dataset
from implied.datasets.records import JsonObject, make_response_reader
from implied.datasets.responses import (
    Response,
    find_edited_spans,
)


def _parse_record(record: JsonObject, stem: str) -> Iterator[Response]:
    summary, supported = record["summary"], {0: False, 1: True}[record["label"]]
    yield Response(
        record["doc"],
        summary,
        supported,
        () if supported else find_edited_spans(record["original_summary"], summary),
        domain=stem.removeprefix("summedits_"),
        id=record["id"],
        trainable=not record["id"].startswith("samsum"),  # the id survives renaming the file
    )


DATASET = Dataset(
    name="summedits",
    title="SummEdits",
    terms="SummEdits is under Apache-2.0; the texts of samsum are for non-commercial use only.",
    labelled_by="people (Laban et al. 2023)",
    url="https://raw.githubusercontent.com/salesforce/factualNLG/"
    "0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits",
    version="0da1dfa",
    checksums={
        f"summedits_{domain}.json": sha256
        for domain, sha256 in [
            ("ectsum", "dc255beb81ff1194b9069dfe03c1f888e0c5357c117e304bb44baaaa381a718b"),
            ("podcast", "3d6c777190ff1cad633fed48b52856774e078d8a8b78ae00189df7abb506f8dc"),
            ("qmsumm", "011e2b70ba291d1a75d14526fcacb156f70cb6ed66b375143768389b6db67bff"),
            ("sales_call", "81381ad89c8e3dd8450ee6355f847e8b76cbb134e126d5568a79a33334bb1fef"),
            ("sales_email", "8267fffdd318e513bde0f7efbd9226f908f1a5a2944f783902fdd0d6b0b8ccef"),
            ("samsum", "1d65ca667e646c7cc1cde9e6b35bdf43531eeea9191c692a9ac9ec0aa84eb5b5"),
            ("scitldr", "b4d359277bafa11587505f0332797266b69c316c713db17376f0d99413e4b350"),
        ]
    },
    record_fields=("original_summary", "doc"),
    read_responses=make_response_reader(_parse_record, "SummEdits"),
)
