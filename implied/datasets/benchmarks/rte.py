"""RTE-1 to 3: Text-Hypothesis pairs in XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from implied.datasets.benchmarks.rte6 import find_topic_files
from implied.datasets.declaration import Dataset
from implied.datasets.pairs import Pair, normalize_unicode
from implied.datasets.records import read_first_byte
from implied.datasets.splits import infer_split
from implied.errors import ImpliedError
from implied.files.listing import list_files
from implied.files.xml import get_element_text, read_xml

_LABEL_ATTRIBUTE = re.compile(rb"\s(entailment|value)\s*=")
_ENTAILED = dict.fromkeys(["YES", "TRUE", "ENTAILMENT"], True) | dict.fromkeys(
    ["NO", "FALSE", "UNKNOWN", "CONTRADICTION"], False
)


def read_rte(path: Path) -> Iterator[Pair]:
    """Yield the pairs of one file, or of every .xml file in a directory."""
    for name, file in list_files(path):
        if file == path or file.suffix.lower() == ".xml":
            yield from _read_file(file, name)


def _find_splits(path: Path) -> set[str | None]:
    """A development file counts only if it has entailment labels to train on."""
    files = ((infer_split(name), file) for name, file in list_files(path))
    return {s for s, file in files if s == "test" or _LABEL_ATTRIBUTE.search(file.read_bytes())}


def _matches_path(path: Path) -> bool:
    return not find_topic_files(path) if path.is_dir() else read_first_byte(path) == b"<"


def _read_file(path: Path, name: str) -> Iterator[Pair]:
    for index, pair in enumerate(read_xml(path).iter("pair"), start=1):
        pair_id = pair.get("id", "").strip()
        if not pair_id:
            raise ImpliedError(f"{path}: pair {index} needs an id.")
        location = f"{path}, pair {pair_id}"
        text, hypothesis = (_get_passage(pair, tag, location) for tag in ("t", "h"))
        yield Pair(name, pair_id, text, hypothesis, infer_split(name), _parse_label(pair, location))


def _get_passage(pair: Element, tag: str, location: str) -> str:
    if not (content := get_element_text(pair.find(tag))):
        raise ImpliedError(f"{location}: <{tag}> is missing or empty.")
    return normalize_unicode(content)


def _parse_label(pair: Element, location: str) -> bool | None:
    value = pair.get("entailment", pair.get("value"))
    if value is None:
        return None
    if value.strip().upper() not in _ENTAILED:
        raise ImpliedError(f"{location}: unknown entailment label '{value}'. Use YES or NO.")
    return _ENTAILED[value.strip().upper()]


DATASET = Dataset(
    name="rte",
    title="RTE XML",
    terms="RTE-1 to 3 state no licence.",
    package_member="rte1-3",
    matches_path=_matches_path,
    read_pairs=lambda path, encoding: (list(read_rte(path)), None),
    find_splits=_find_splits,
    label_file="resources/labels.tsv",
    label_file_pattern=r"rte[123]_(dev|test)\.xml",
)
