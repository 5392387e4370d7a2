"""The main task of RTE-6 or RTE-7: topics of documents, Hypotheses and candidate sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from implied.datasets.declaration import Dataset
from implied.datasets.pairs import Pair, normalize_unicode
from implied.datasets.splits import infer_split
from implied.errors import ImpliedError
from implied.files.listing import list_files
from implied.files.xml import get_element_text, read_xml

_GOLD_CONTENT = re.compile(rb"<H_sentence\b|<text\s[^>]*s_id[^>]*(?<!/)>\s*[^<\s]")

type _SentenceId = tuple[str, str]  # doc_id and s_id
type _Gold = dict[str, dict[str, set[_SentenceId]]]  # by topic, then by Hypothesis


class _Story(NamedTuple):
    text: str  # a paragraph for each given sentence, after the headline and the dateline
    spans: dict[str, tuple[int, int]]


class _Topic(NamedTuple):
    name: str
    split: str | None
    stories: dict[str, _Story]
    hypotheses: dict[str, str]
    candidates: dict[str, set[_SentenceId]]


def read_rte6(root: Path) -> Iterator[Pair]:
    """Yield a pair for each candidate sentence, and pairs without a Text that scoring needs.

    Those are each entailing sentence that is not a candidate, and each Hypothesis without any.
    """
    topics = [_read_topic(root, file) for file in find_topic_files(root)]
    split_by_topic = {topic.name: topic.split for topic in topics}
    gold: _Gold = {}
    labelled_splits = set()  # the splits that have a gold file
    for file in _find_gold_files(root):
        file_gold = _read_gold(file)
        if duplicate_ids := gold.keys() & file_gold.keys():
            raise ImpliedError(
                f"{file} is a second gold file for topic {min(duplicate_ids)}. Remove one."
            )
        gold |= file_gold
        known_splits = (split_by_topic[name] for name in file_gold if name in split_by_topic)
        labelled_splits.add(split := next(known_splits, _infer_file_split(root, file)))
        topics += [
            _Topic(name, split, {}, {}, {}) for name in file_gold if name not in split_by_topic
        ]
    unknown_topic_ids = gold.keys() - split_by_topic.keys()
    unlisted_topic_ids = [
        name
        for name, split in split_by_topic.items()
        if split in labelled_splits and name not in gold
    ]
    if unknown_topic_ids and unlisted_topic_ids:
        raise ImpliedError(
            f"{root}: the gold lists topic {min(unknown_topic_ids)}, which has no directory, but "
            f"not topic {unlisted_topic_ids[0]}. Its t_id must equal the id in "
            "Main_evaluation_pairs.xml."
        )
    for topic in topics:
        yield from _build_pairs(
            topic, gold.get(topic.name, {}) if topic.split in labelled_splits else None
        )


def _build_pairs(topic: _Topic, gold: dict[str, set[_SentenceId]] | None) -> Iterator[Pair]:
    for h_id in dict.fromkeys([*topic.hypotheses, *(gold or {})]):
        candidates, entailing = topic.candidates.get(h_id, set()), (gold or {}).get(h_id, set())
        if not candidates | entailing:
            yield Pair(topic.name, h_id, None, None, topic.split, topic=topic.name, h_id=h_id)
        for doc_id, s_id in sorted(candidates | entailing, key=lambda s: (s[0], s[1].zfill(9))):
            story = topic.stories[doc_id] if (doc_id, s_id) in candidates else None
            yield Pair(
                file=topic.name,
                pair_id=f"{h_id}/{doc_id}/{s_id}",
                text=story.text if story else None,
                hypothesis=topic.hypotheses[h_id] if story else None,
                split=topic.split,
                entailed=None if gold is None else (doc_id, s_id) in entailing,
                focus=story.spans[s_id] if story else None,
                topic=topic.name,
                h_id=h_id,
                doc_id=doc_id,
                s_id=s_id,
            )


def _read_topic(root: Path, hypotheses_file: Path) -> _Topic:
    pairs_file = _find_sibling(hypotheses_file, "Main_evaluation_pairs.xml")
    listing = read_xml(pairs_file)
    corpus = list_files(_find_sibling(hypotheses_file.parent, "Corpus"))
    stories = dict(_read_story(file) for _, file in corpus if file.suffix.lower() == ".xml")
    hypotheses = {
        _get_id(h, "h_id", hypotheses_file): normalize_unicode(get_element_text(h.find("text")))
        for h in read_xml(hypotheses_file).iter("H")
    }
    candidates = _parse_sentence_ids(listing, "CANDIDATE", pairs_file)
    for h_id, sentences in candidates.items():
        if not hypotheses.get(h_id):
            raise ImpliedError(f"{pairs_file}: {hypotheses_file.name} has no text for H {h_id}.")
        for doc_id, s_id in sentences:
            if doc_id not in stories or s_id not in stories[doc_id].spans:
                raise ImpliedError(
                    f"{pairs_file}, H {h_id}: Corpus/ has no sentence {s_id} of {doc_id}."
                )
    name = _get_id(listing, "id", pairs_file)
    return _Topic(name, _infer_file_split(root, hypotheses_file), stories, hypotheses, candidates)


def _read_story(file: Path) -> tuple[str, _Story]:
    document = read_xml(file)
    header_lines = (
        normalize_unicode(get_element_text(document.find(tag))) for tag in ("HEADLINE", "DATELINE")
    )
    text, spans = "".join(f"{line}\n\n" for line in header_lines if line), {}
    for sentence in document.iterfind("TEXT//S"):
        content = normalize_unicode(get_element_text(sentence))
        spans[_get_id(sentence, "s_id", file)] = (len(text), len(text) + len(content))
        text += f"{content}\n\n"
    return _get_id(document, "doc_id", file), _Story(text, spans)


def _read_gold(file: Path) -> _Gold:
    topics = read_xml(file).iter("TOPIC")
    return {
        _get_id(topic, "t_id", file): _parse_sentence_ids(topic, "text", file) for topic in topics
    }


def _parse_sentence_ids(parent: Element, tag: str, file: Path) -> dict[str, set[_SentenceId]]:
    sentences_by_h_id: dict[str, set[_SentenceId]] = defaultdict(set)
    for hypothesis in parent.iter("H"):
        elements = (
            e for e in hypothesis.iter(tag) if e.get("evaluation", "").strip().upper() != "NO"
        )
        sentences = {(_get_id(e, "doc_id", file), _get_id(e, "s_id", file)) for e in elements}
        sentences_by_h_id[_get_id(hypothesis, "h_id", file)] |= sentences
    return dict(sentences_by_h_id)


def _get_id(element: Element, attribute: str, file: Path) -> str:
    if not (value := element.get(attribute, "").strip()):
        raise ImpliedError(f"{file}: a <{element.tag}> has no {attribute}.")
    return value


def _find_sibling(path: Path, name: str) -> Path:
    for sibling in path.parent.iterdir():
        if sibling.name.lower() == name.lower():
            return sibling
    raise ImpliedError(f"{path.parent} has no {name}, which every RTE-6 topic needs.")


def find_topic_files(root: Path) -> list[Path]:
    """Return each topic's file of Hypotheses."""
    return [file for _, file in list_files(root) if file.name.lower() == "main_hypotheses.xml"]


def _infer_file_split(root: Path, file: Path) -> str | None:
    """The name of `root` is included, since it may be RTE6_DEVSET itself."""
    return infer_split(file.relative_to(root.parent).as_posix())


def _find_gold_files(root: Path) -> list[Path]:
    """Identify the gold files by content, since RTE-7 names them differently.

    An answer file has the same root element but no sentences. The novelty task's gold is excluded.
    """
    files = (file for _, file in list_files(root) if file.suffix.lower() == ".xml")
    main_task_files = (file for file in files if "novelty" not in file.name.lower())
    return [file for file in main_task_files if _GOLD_CONTENT.search(file.read_bytes())]


def _find_splits(root: Path) -> set[str | None]:
    """The development split counts only if it has a gold file to train on."""
    splits = {_infer_file_split(root, file) for file in find_topic_files(root)}
    has_gold = any(_infer_file_split(root, file) != "test" for file in _find_gold_files(root))
    return splits if has_gold else splits - {"dev"}


DATASET = Dataset(
    name="rte6",
    title="a directory of RTE-6 topics",
    terms="RTE-6 and RTE-7 need a signed agreement with NIST.",
    example_name="rte6-example",
    matches_path=lambda path: path.is_dir() and bool(find_topic_files(path)),
    read_pairs=lambda path, encoding: (list(read_rte6(path)), None),
    find_splits=_find_splits,
    has_candidate_sentences=True,
)
