"""Text-based NP Enrichment (Elazar et al., 2022): articles with linked noun phrases."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

lazy import polars as pl

from implied.datasets.declaration import Dataset
from implied.datasets.pairs import PAIR, Pair
from implied.datasets.records import JsonObject, parse_records
from implied.files.text import UTF_8, replace_surrogates

_EXPECTED = (
    "a TNE article, with `id`, `text`, `nps`, and `np_relations` and `coref` that name only those "
    "phrases"
)


class _Phrase(NamedTuple):
    start: int
    end: int
    cluster: int  # gold: it defines instances, and must not be a model's input
    linked: list[int]  # the clusters of its complements


def _read_articles(path: Path, encoding: str) -> tuple[list[Pair], pl.DataFrame]:
    def parse_record(record: JsonObject) -> Iterator[tuple[Pair, list[_Phrase]]]:
        pair_id, text = replace_surrogates(str(record["id"])), replace_surrogates(record["text"])
        yield Pair(path.name, pair_id, text, None), _parse_phrases(record)

    articles = list(parse_records(path, encoding, parse_record, _EXPECTED))
    rows = [(pair.file, pair.pair_id, *phrase) for pair, phrases in articles for phrase in phrases]
    schema = {
        **dict.fromkeys(PAIR, pl.String()),
        **dict.fromkeys(["start", "end", "cluster"], pl.Int32()),
        "linked": pl.List(pl.Int32),
    }
    table = pl.DataFrame(rows, schema=schema, orient="row")
    distinct = table.unique([*PAIR, "start", "end"], keep="first", maintain_order=True)
    return [pair for pair, _ in articles], distinct


def read_tne(path: Path, encoding: str) -> tuple[list[Pair], pl.DataFrame]:
    """Return a pair with no Hypothesis for each article, and the articles' noun phrases."""
    pairs, phrases = _read_articles(path, encoding)
    return pairs, phrases.drop("linked")


def read_tne_labels(path: Path, encoding: str = UTF_8) -> pl.DataFrame:
    """Label every two phrases of an article: whether the first links to the second's entity."""
    _, phrases = _read_articles(path, encoding)
    anchors = phrases.select(*PAIR, "linked", predicate_start="start", predicate_end="end")
    complements = phrases.select(*PAIR, "cluster", argument_start="start", argument_end="end")
    return (
        anchors.join(complements, on=PAIR)
        .with_columns(label=pl.col("linked").list.contains(pl.col("cluster")))
        .drop("linked", "cluster")
    )


def _parse_phrases(record: JsonObject) -> list[_Phrase]:
    nps = record["nps"]
    by_id = nps if isinstance(nps, dict) else {phrase["id"]: phrase for phrase in nps}
    # np2 before np10, since a JSON object's keys may come in any order.
    names = sorted(by_id, key=lambda name: str(name).zfill(20))
    cluster = {name: index for index, name in enumerate(names)}
    for entity in record["coref"]:
        for name in entity["members"]:
            cluster[name] = cluster[entity["members"][0]]
    linked: dict[str, list[int]] = {name: [] for name in names}
    for link in record["np_relations"]:
        linked[link["anchor"]].append(cluster[link["complement"]])
    phrases = []
    for name in names:
        start, end = int(by_id[name]["first_char"]), int(by_id[name]["last_char"])
        if not 0 <= start < end <= len(record["text"]):
            raise ValueError(f"{name}, {start} to {end}, is outside `text`")
        phrases.append(_Phrase(start, end, cluster[name], linked[name]))
    return phrases


DATASET = Dataset(
    name="tne",
    title="TNE",
    terms="TNE's labels are under the MIT licence, and its Wikinews text under CC BY 2.5.",
    labelled_by="people (Elazar et al. 2022)",
    url="https://github.com/yanaiela/TNE/raw/cf4a605366c29c39270b972c90421e3aeecf425e/data",
    version="cf4a605",
    checksums={"dev.jsonl.gz": "0ac2f0b277873659a2b8e36437dc6336c275d52ab2ab54664bce0a51a728f4f0"},
    record_fields=("nps",),
    read_pairs=read_tne,
    read_labels=read_tne_labels,
    instance_source="entities",
)
