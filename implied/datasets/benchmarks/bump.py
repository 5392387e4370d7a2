"""BUMP, task 1 (Ma et al., 2023): faithful news summaries, each with a copy that has one error."""

from collections.abc import Iterator

from implied.datasets.declaration import Dataset
from implied.datasets.records import JsonObject, make_response_reader
from implied.datasets.responses import (
    Response,
    SpanKind,
    find_edited_spans,
)


def _parse_record(record: JsonObject, stem: str) -> Iterator[Response]:
    is_extrinsic = record["corrected_error_type"].startswith("Extrinsic")
    kind: SpanKind = "absent" if is_extrinsic else "contradicted"
    edits = find_edited_spans(record["reference_summary"], record["edited_summary"], kind)
    for version in ("reference", "edited"):
        yield Response(
            record["article"],
            record[f"{version}_summary"],
            version == "reference",
            edits if version == "edited" else (),
            id=f"{record['id']}/{version}",
            baseline_scores={
                name.removesuffix(f"_{version}"): score
                for name, score in record["scores"].items()
                if name.endswith(f"_{version}")
            },
        )


DATASET = Dataset(
    name="bump",
    title="BUMP",
    terms="BUMP is under the MIT licence; its articles are third parties'.",
    labelled_by="people (Ma et al. 2023)",
    url="https://raw.githubusercontent.com/dataminr-ai/BUMP/"
    "86327f14b9e0c16a364a3793b8a622dc703d22fd/data",
    version="86327f1",
    checksums={
        "task1_dataset.json": "419c37fde3408755fa6b639ec35bde0261fba6e3840cad70a74b4af5603c0af3"
    },
    record_fields=("reference_summary", "edited_summary"),
    read_responses=make_response_reader(_parse_record, "BUMP"),
)
