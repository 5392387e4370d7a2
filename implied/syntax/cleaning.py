"""Split a text into normalized pieces for a parser, with each character's original offsets.

Parsers lose relations on hard-wrapped lines, capitals, invisible characters and decomposed accents,
and take quadratic time or gigabytes on long runs. All parsers share this preprocessing.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

MAX_PIECE = 10_000
MAX_SENTENCE = 2_000  # characters: about 400 words
MAX_RUN = 200

_LINE = re.compile(r"([^\r\n\u2028\u2029]*)(?:\r\n|[\r\n\u2028\u2029]|\Z)")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_DECOMPOSED = re.compile("[^\\s\u0300-\u036f][\u0300-\u036f]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONG_RUN = re.compile(rf"(?<![^ ])[^ ]{{{MAX_RUN + 1},}}")
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]{2,}|[^\S ]|[\x00-\x1f\x7f-\x9f]")
_CAPITALS = re.compile(r"(?:^|(?<=[.!?] ))[^a-z]{8,}(?:[.!?](?= )|$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_END = re.compile(r"[.!?][\"')\]]? ")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


type Edit = tuple[int, int, str]  # start, end and replacement


@dataclass(frozen=True, slots=True)
class Piece:
    """Clean text; its character `k` stands for `original[starts[k]:ends[k]]`."""

    text: str
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    def cut(self, start: int, end: int) -> Piece:
        """Return the slice `[start:end]` of the clean text, with its offsets."""
        return Piece(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def get_original_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the span of the original text that `text[start:end]` stands for."""
        return int(self.starts[start]), int(self.ends[end - 1])

    def replace(self, pattern: re.Pattern[str], replacement: Callable[[str], str]) -> Piece:
        """Like `re.sub`, keeping the offsets."""
        return self.apply_edits(
            (*match.span(), replacement(match[0])) for match in pattern.finditer(self.text)
        )

    def apply_edits(self, edits: Iterable[Edit]) -> Piece:
        """Apply `edits`, which are in order. Inserted text has an empty span in the original."""
        parts: list[Piece] = []
        position = 0
        for start, end, text in edits:
            parts.append(self.cut(position, start))
            size = len(text)
            if size == end - start:
                parts.append(Piece(text, self.starts[start:end], self.ends[start:end]))
            elif end > start:
                parts.append(Piece(text, self.starts[[start] * size], self.ends[[end - 1] * size]))
            else:
                offsets = self.ends[[start - 1] * size] if start else self.starts[[0] * size]
                parts.append(Piece(text, offsets, offsets))
            position = end
        if not parts:
            return self
        parts.append(self.cut(position, len(self.text)))
        return Piece(
            "".join(part.text for part in parts),
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
        )


def split_clean_pieces(text: str) -> Iterator[Piece]:
    """Yield the normalized paragraphs of `text`, split to fit `MAX_PIECE` and `MAX_SENTENCE`."""
    offsets = np.arange(len(text) + 1, dtype=np.int32)
    original = Piece(text, offsets[:-1], offsets[1:])
    for start, end in _find_paragraphs(text):
        paragraph = _clean_piece(original.cut(start, end))
        for first, last in pairwise([0, *_find_split_offsets(paragraph.text), len(paragraph.text)]):
            piece = _strip_piece(paragraph.cut(first, last))
            if piece.text:
                yield piece


def _find_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    lines = list(_LINE.finditer(text))
    width = max(len(line[1]) for line in lines)
    start = 0
    for line, next_line in pairwise(lines):
        if _ends_paragraph(line[1], next_line[1], width):
            if line[1].strip():
                yield start, line.end(1)
            start = next_line.start()


def _ends_paragraph(line: str, next_line: str, width: int) -> bool:
    """Return whether the break after `line` is a paragraph break and not hard wrapping."""
    words = next_line.split(maxsplit=1)
    if not words or not line.strip():
        return True
    if words[0][0].islower():
        return False
    is_indented = len(next_line) - len(next_line.lstrip()) > len(line) - len(line.lstrip())
    is_headline = line.isupper() and not next_line.isupper()
    is_short_line = len(line) + len(words[0]) < 0.7 * width
    return is_indented or is_headline or is_short_line


def _clean_piece(piece: Piece) -> Piece:
    if not piece.text.isascii():
        piece = piece.replace(_INVISIBLE, lambda _: "")
        piece = piece.replace(_SURROGATE, lambda _: "\ufffd")
        piece = piece.replace(_DECOMPOSED, lambda run: unicodedata.normalize("NFC", run))
        piece = Piece(piece.text.translate(_STRAIGHT_QUOTES), piece.starts, piece.ends)
    if "  " in piece.text or not piece.text.isprintable():
        piece = piece.replace(_SPACE, lambda _: " ")
    if len(piece.text) > MAX_RUN:
        piece = piece.replace(_LONG_RUN, lambda _: "...")
    return _strip_piece(piece).replace(_CAPITALS, _convert_to_sentence_case)


def _convert_to_sentence_case(sentence: str) -> str:
    is_all_capitals = sentence.isupper() and len(_WORD.findall(sentence)) >= 3
    return sentence.capitalize() if is_all_capitals else sentence


def _strip_piece(piece: Piece) -> Piece:
    end = len(piece.text.rstrip())
    start = end - len(piece.text.strip())
    return piece if end - start == len(piece.text) else piece.cut(start, end)


def _find_split_offsets(text: str) -> Iterator[int]:
    """Yield split offsets such that no piece exceeds `MAX_PIECE`, nor a sentence `MAX_SENTENCE`."""
    if len(text) <= MAX_SENTENCE:
        return
    piece_start = 0
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        if end - piece_start > MAX_PIECE and start > piece_start:
            yield (piece_start := start)
        while end - start > MAX_SENTENCE:
            start = text.rindex(" ", start, start + MAX_SENTENCE) + 1
            yield (piece_start := start)
