"""The record of a labelled response: a whole Hypothesis, with its unsupported spans if known."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from implied.files.text import replace_surrogates

type SpanKind = Literal["contradicted", "absent"]

PASSAGE_SEPARATOR = "\n\n"


class Span(NamedTuple):
    """Unsupported characters of a Hypothesis. `end` is exclusive."""

    start: int
    end: int
    kind: SpanKind | None = None


class LabelledRelation(NamedTuple):
    """The character spans of a predicate and its argument in a Hypothesis, with a gold label."""

    predicate: tuple[int, int]
    argument: tuple[int, int]
    supported: bool


class Response(NamedTuple):
    """A Hypothesis with its gold labels. `supported` is None if only relations are labelled."""

    text: str
    hypothesis: str
    supported: bool | None
    spans: Sequence[Span] = ()
    question: str = ""
    domain: str = ""
    relations: Sequence[LabelledRelation] = ()
    id: str = ""
    trainable: bool = True  # whether a published model may be trained on it
    baseline_scores: Mapping[str, float] = frozendict()  # published metrics' scores, by name


def join_passages(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of `row` in which a `text` that is a list of strings is one string."""
    text: Any = row.get("text")
    passages = text.tolist() if hasattr(text, "tolist") else text
    if isinstance(passages, list | tuple) and all(isinstance(item, str) for item in passages):
        return {**row, "text": PASSAGE_SEPARATOR.join(passages)}
    return dict(row)


def validate_response(response: Response) -> Response:
    """Return `response` without lone surrogates. Raise `ValueError` for a wrong type or span."""
    texts = {name: getattr(response, name) for name in ("text", "hypothesis", "question")}
    for name, value in texts.items():
        if not isinstance(value, str):
            raise ValueError(f"`{name}` is {value!r:.50}; expected a string")
    length = len(response.hypothesis)
    for start, end, kind in response.spans:
        if not (type(start) is type(end) is int and 0 <= start < end <= length):
            raise ValueError(
                f"a span is {start!r} to {end!r}; expected integers with 0 <= start < end <= "
                f"{length}, the length of `hypothesis`"
            )
        if kind not in (None, "contradicted", "absent"):
            raise ValueError(f"a span's `kind` is {kind!r}; expected 'contradicted' or 'absent'")
    cleaned: dict[str, Any] = {name: replace_surrogates(value) for name, value in texts.items()}
    return response._replace(**cleaned)


def find_edited_spans(original: str, edited: str, kind: SpanKind | None = None) -> list[Span]:
    """Return the spans of `edited` whose words differ from those of `original`.

    For a deletion, the span is the word that follows it.
    """
    before, after = (list(re.finditer(r"\w+", text)) for text in (original, edited))
    old_words, new_words = ([word[0].lower() for word in words] for words in (before, after))
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    changes = [opcode[3:] for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    changes = [(first, last) for first, last in changes if last > first] or [
        (min(first, len(after) - 1), min(first + 1, len(after))) for first, _ in changes if after
    ]
    return [Span(after[first].start(), after[last - 1].end(), kind) for first, last in changes]
