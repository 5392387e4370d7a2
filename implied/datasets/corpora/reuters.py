"""Read NLTK's copy of Reuters-21578: a Latin-1 file a story, hard-wrapped under a headline."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from implied.datasets.documents import Document
from implied.files.listing import list_files

_PARAGRAPH_START = re.compile(r"\n {3,}")
_TICKER = re.compile(r" ?<[A-Z0-9.]+>")
_DIGIT = re.compile(r"\d")
_SENTENCE_END = re.compile(r"[.!?:][\"')]*$")
_COLUMNS = re.compile(r"\S {3,}\S")


def read_reuters(directory: Path, counts: Counter[str]) -> Iterator[Document]:
    """Yield every story of the test and training directories. `counts` receives what is dropped."""
    for split in ("test", "training"):
        for name, path in list_files(directory / split):
            yield Document(f"{split}/{name}", extract_story_text(path.read_text("latin-1"), counts))


def extract_story_text(story: str, counts: Counter[str]) -> str:
    """Return the headline and the prose paragraphs, unwrapped and separated by blank lines."""
    headline, _, body = story.partition("\n")
    headline = _unwrap_paragraph(headline)
    paragraphs = _PARAGRAPH_START.split(body)
    prose = [_unwrap_paragraph(paragraph) for paragraph in paragraphs if not _is_table(paragraph)]
    counts["table rows dropped"] += len(paragraphs) - len(prose)
    if _unwrap_paragraph(body).casefold() == headline.casefold():
        counts["bodies that repeat the headline"] += 1
        prose = []
    return "\n\n".join(filter(None, [headline, *prose]))


def _unwrap_paragraph(paragraph: str) -> str:
    """Join the lines and remove tickers. A company name in angle brackets is kept."""
    text = _TICKER.sub("", html.unescape(" ".join(paragraph.split())))
    return text.replace("<", "").replace(">", "").strip()


def _is_table(paragraph: str) -> bool:
    """Detect numeric rows ("Shr 19 cts vs 12 cts"), which would yield spurious relations."""
    if not _DIGIT.search(paragraph):
        return False
    return bool(_COLUMNS.search(paragraph)) or not _SENTENCE_END.search(paragraph.rstrip())
