"""QASemConsistency (Cattan et al., 2024): the relations of summaries, with annotators' votes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

lazy import polars as pl

from implied.datasets.declaration import Dataset
from implied.datasets.marked import build_span_table
from implied.datasets.pairs import PAIR, Pair
from implied.datasets.records import JsonObject, parse_records
from implied.datasets.responses import LabelledRelation, Response
from implied.files.text import replace_surrogates

type Offsets = tuple[int, int]
type Item = tuple[Pair, Offsets, Offsets, bool | None]  # with predicate, argument and label

_DOMAINS = {"cliff": "news", "factscore": "biographies", "verifiability": "search answers"}
_JOINS_LEFT = re.compile(r"[-.,;:!?%)\]\u201d]+|(?i:n['\u2019]t|['\u2019](s|d|m|re|ve|ll))|\s+")
_JOINS_RIGHT = re.compile(r"[-(\[$£€\u201c]|\s+")
_EXPECTED = (
    "a QASemConsistency record, with the tokens of `source` and `summary`, and `qas` with "
    "`predicate_idx`, `answer_idx` and `annotations`"
)


def read_qasem(path: Path, encoding: str) -> tuple[list[Pair], pl.DataFrame]:
    """Return a pair for each question, and its predicate's and answer's spans in the Hypothesis."""
    items = list(_read_items(path, encoding))
    rows = [(pair.file, pair.pair_id, *[None] * 4, *p, *a) for pair, p, a, _ in items]
    return [pair for pair, *_ in items], build_span_table(rows)


def read_qasem_labels(path: Path, encoding: str) -> pl.DataFrame:
    """Return whether the majority voted that the source supports the relation. Ties are omitted."""
    rows = [(pair.file, pair.pair_id, label) for pair, *_, label in _read_items(path, encoding)]
    schema = {**dict.fromkeys(PAIR, pl.String), "label": pl.Boolean}
    return pl.DataFrame(rows, schema=schema, orient="row").drop_nulls()


def _read_responses(path: Path, encoding: str) -> Iterator[Response]:
    relations = defaultdict(list)
    for pair, predicate, argument, label in _read_items(path, encoding):
        if label is not None:
            key = pair.text or "", pair.hypothesis or "", pair.domain or ""
            relations[key].append(LabelledRelation(predicate, argument, label))
    for index, ((text, hypothesis, domain), labelled) in enumerate(relations.items(), start=1):
        yield Response(text, hypothesis, None, domain=domain, relations=labelled, id=str(index))


def detokenize(tokens: list[str]) -> tuple[str, list[Offsets]]:
    """Return the text with conventional spacing, and each token's character offsets in it."""
    text, offsets, is_joined = "", [], True
    for token in map(replace_surrogates, tokens):
        text += token if is_joined or _JOINS_LEFT.fullmatch(token) else f" {token}"
        offsets.append((len(text) - len(token), len(text)))
        is_joined = bool(_JOINS_RIGHT.fullmatch(token))
    return text, offsets


def _read_items(path: Path, encoding: str) -> Iterator[Item]:
    record_indices = count(1)

    def parse_record(record: JsonObject) -> Iterator[Item]:
        record_index = next(record_indices)
        source, _ = detokenize(_flatten_tokens(record["source"]))
        summary, offsets = detokenize(_flatten_tokens(record["summary"]))
        domain = _DOMAINS.get(record.get("dataset", ""), "other")
        for index, question in enumerate(record["qas"], start=1):
            pair = Pair(path.name, f"s{record_index}q{index}", source, summary, domain=domain)
            yield pair, *_get_spans(question, offsets), _count_votes(question["annotations"])

    return parse_records(path, encoding, parse_record, _EXPECTED)


def _flatten_tokens(tokens: list[str] | list[list[str]]) -> list[str]:
    if not isinstance(tokens, list):
        raise ValueError("a text is not a list of tokens")
    return [token for part in tokens for token in ([part] if isinstance(part, str) else part)]


def _get_spans(question: JsonObject, offsets: list[Offsets]) -> tuple[Offsets, Offsets]:
    predicate = int(question["predicate_idx"])
    first, end = map(int, question["answer_idx"].split("-"))
    if not (0 <= predicate < len(offsets) and first < end <= len(offsets)):
        raise ValueError("an index is outside the summary")
    return offsets[predicate], (offsets[first][0], offsets[end - 1][1])


def _count_votes(votes: list[int]) -> bool | None:
    supported, unsupported = votes.count(0), votes.count(1)
    if supported + unsupported < len(votes):
        raise ValueError("a vote is neither 0 nor 1")
    return None if supported == unsupported else supported > unsupported


DATASET = Dataset(
    name="qasem",
    title="QASemConsistency",
    terms="QASemConsistency is under Apache-2.0; its source texts are third parties'.",
    labelled_by="people (Cattan et al. 2024)",
    url="https://raw.githubusercontent.com/ariecattan/qasem_consistency/"
    "6a48e9dfa09ec310f52223284ebbffe281e72c18/data",
    version="6a48e9d",
    checksums={"dev.jsonl": "fde80e4c4c61bddd32c37a73b07957611d4020e80e8a7fc450d4f4505897556f"},
    record_fields=("qas",),
    read_pairs=read_qasem,
    read_labels=read_qasem_labels,
    read_responses=_read_responses,
    instance_source="hypothesis_spans",
)
