import random
import textwrap

import pytest

from implied.syntax.cleaning import MAX_PIECE, MAX_SENTENCE, split_clean_pieces


def clean_text(text):
    return [piece.text for piece in split_clean_pieces(text)]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Acme sold\r\nthe mill.\r\n\r\nIt closed.", ["Acme sold the mill.", "It closed."]),
        ("ACME SELLS ITS MILL\nAcme sold it.", ["Acme sells its mill", "Acme sold it."]),
        ("Mill sold\nAcme sold the mill to Zeta.", ["Mill sold", "Acme sold the mill to Zeta."]),
        (
            "It rained. ACME SOLD THE MILL. IBM did not.",
            ["It rained. Acme sold the mill. IBM did not."],
        ),
        ("cafe\u0301\xa0with\xaddraw\x07it\u2019s", ["caf\xe9 withdraw it's"]),
        ("a \ud800 b", ["a \ufffd b"]),
        ("see " + "!" * 300_000 + " here", ["see ... here"]),
        (" \n\u200b\n", []),
        ("", []),
    ],
    ids=range(9),
)
def test_text_is_normalized_and_split(text, pieces):
    assert clean_text(text) == pieces


@pytest.mark.parametrize("width", [30, 50, 72])
def test_hard_wrapping_is_removed(width):
    paragraph = "Acme Corp said on Monday that Zeta Holdings of New York had bought the mill. " * 4
    assert clean_text(textwrap.fill(paragraph, width)) == [paragraph.strip()]


@pytest.mark.parametrize(("unit", "limit"), [("word ", MAX_SENTENCE), ("It rains. ", MAX_PIECE)])
def test_long_text_is_cut_between_words(unit, limit):
    pieces = clean_text(unit * 20_000)
    assert limit / 2 < max(map(len, pieces)) <= limit
    assert " ".join(pieces) == (unit * 20_000).strip()


def test_offsets_point_at_the_original_characters():
    generator = random.Random(0)
    parts = ["a", "b", "Zorb", " ", "  ", "\n", "\r\n", "\t", "\xad", "\x00", "\U0001f600", ". "]
    for _ in range(300):
        text = "".join(generator.choices(parts, k=30))
        kept = [
            (character, text[start:end])
            for piece in split_clean_pieces(text)
            for character, start, end in zip(piece.text, piece.starts, piece.ends, strict=True)
            if character != " "
        ]
        assert kept == [(c, c) for c in text if c not in " \n\r\t\xad\x00"]
