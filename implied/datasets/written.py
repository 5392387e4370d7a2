"""Read the model-written minimal pairs that the shipped checker is trained on.

A hypothesis has slots `{supported words|unsupported words}`. With every slot on its left side it is
supported. With one slot on its right side it is contradicted, or, after `~`, absent from the Text.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from implied.datasets.documents import hash_text
from implied.datasets.responses import (
    Response,
    Span,
    SpanKind,
    find_edited_spans,
    join_passages,
)

_SLOT = re.compile(r"\{([^{}|]*)\|(~?)([^{}|]*)\}")


def read_written_responses(path: Path, articles: Iterable[str] = ()) -> Iterator[Response]:
    """Expand a JSON Lines file. A record has its `text`, or the hash of one of `articles`."""
    texts = {f"{hash_text(article):016x}": article for article in articles}
    for record in map(json.loads, path.read_bytes().splitlines()):
        if text := join_passages(record).get("text") or texts.get(record["article"]):
            template = Response(text, "", True, question=record.get("question") or "")
            for hypothesis in record["hypotheses"]:
                yield from expand_slots(template._replace(hypothesis=hypothesis))


def expand_slots(template: Response) -> Iterator[Response]:
    """Yield the supported form of `template.hypothesis`, then an unsupported one for each slot."""
    source = template.hypothesis
    supported = _SLOT.sub(r"\1", source)
    if supported.strip():
        yield template._replace(hypothesis=supported)
    for slot in _SLOT.finditer(source):
        before, wrong = _SLOT.sub(r"\1", source[: slot.start()]), slot[3]
        hypothesis = before + wrong + _SLOT.sub(r"\1", source[slot.end() :])
        kind: SpanKind = "absent" if slot[2] else "contradicted"
        start = len(before + wrong) - len(wrong.lstrip())
        spans = (
            [Span(start, start + len(wrong.strip()), kind)]
            if wrong.strip()
            else find_edited_spans(supported, hypothesis, kind)
        )
        yield template._replace(hypothesis=hypothesis, supported=False, spans=spans)
