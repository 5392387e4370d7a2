"""Split a Text or a Hypothesis into the sentences that the checker reads."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from implied.syntax.cleaning import Piece, split_clean_pieces
from implied.syntax.markup import SPEAKER, strip_markup

_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Rev|Inc|Corp|Co|Ltd|No|vs|approx|"
    "Jan|Feb|Aug|Sept|Sep|Oct|Nov|Dec|Fig|Ave|e\\.g|i\\.e"
)
_SENTENCE_END = re.compile(
    r"""[.!?]+["')\]]*(?: (?=["'(\[]?[A-Z0-9$])|(?<=[a-z]{2}\.)(?=[A-Z][a-z]))"""
)
_ABBREVIATION = re.compile(rf"(?:\b(?:{_ABBREVIATIONS})|(?<![\w'])[A-Z]|\b[ap]\.m)$")


class Statement(NamedTuple):
    """A sentence, list item, table row or record, as plain text."""

    piece: Piece
    speaker: str  # the label of its paragraph ("Mara:"), unless it starts with that itself

    @property
    def text(self) -> str:
        """The plain text."""
        return self.piece.text

    def split_in_half(self) -> list[Statement]:
        """Return two or three shorter statements, cut between words where possible."""
        spans = _find_sentences(self.text, len(self.text) * 2 // 3)
        return [self._replace(piece=self.piece.cut(*span)) for span in spans if span[1] > span[0]]


def split_statements(text: str, max_characters: int, is_response: bool = False) -> list[Statement]:
    """Return the statements of `text` that have a word. Longer ones are cut to `max_characters`."""
    plain = strip_markup(text, is_response)
    statements = []
    for paragraph in split_clean_pieces(plain.text):
        piece = Piece(
            paragraph.text, plain.starts[paragraph.starts], plain.ends[paragraph.ends - 1]
        )
        label = SPEAKER.match(piece.text)
        for start, end in _find_sentences(piece.text, max_characters):
            if re.search(r"\w", piece.text[start:end]):
                speaker = label[0] if label and start else ""
                statements.append(Statement(piece.cut(start, end), speaker))
    return statements


def _find_sentences(text: str, max_characters: int) -> Iterator[tuple[int, int]]:
    ends = (
        match.end()
        for match in _SENTENCE_END.finditer(text)
        if not _ABBREVIATION.search(text, max(0, match.start() - 8), match.start())
    )
    for start, end in pairwise([0, *ends, len(text)]):
        while end - start > max_characters:
            window = start + max_characters // 2, start + max_characters
            cuts = (
                text.rfind(separator, *window) + len(separator) for separator in ("; ", ", ", " ")
            )
            cut = next((cut for cut in cuts if cut > window[0]), window[1])
            yield start, cut - (text[cut - 1] == " ")
            start = cut
        yield start, end - (text[end - 1 : end] == " ")
