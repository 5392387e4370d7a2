"""Token offsets index the original string, on seeded random texts."""

import random
import unicodedata

import polars as pl

from implied.syntax.parsing.conllu import build_conllu_tokens, reconstruct_text

WORDS = [
    "Acme",
    "sold",
    "the",
    "cafe\u0301",
    "with\xaddrew",
    "it\u2019s",
    "$4.5",
    "\U0001f600",
    ".",
]
WORDS += ["THE MILL WAS SOLD.", "\u201cZo\xeb\u201d", "\u65e5\u672c"]
SEPARATORS = [" ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\xa0", " \u200b", "\x00", "\u2028"]


def normalize_text(text):
    text = "".join(character for character in text if character not in "\xad\u200b\x00")
    text = text.translate(str.maketrans("\u2019\u201c\u201d", '\'""'))
    return "".join(unicodedata.normalize("NFC", text).lower().split())


def test_parser_offsets_cover_each_word_once_and_in_order(parse):
    generator = random.Random(0)
    for _ in range(25):
        text = "".join(generator.choice(SEPARATORS) + generator.choice(WORDS) for _ in range(40))
        tokens = parse(text)
        spans = [normalize_text(text[start:end]) for start, end in tokens["start", "end"].rows()]
        assert spans == [form.lower() for form in tokens["form"]]
        assert "".join(spans) == normalize_text(text)
        assert (tokens["start"][1:] >= tokens["end"][:-1]).all()
        assert tokens["sentence"].gather(tokens["head"]).equals(tokens["sentence"])


def test_conllu_offsets_index_the_reconstructed_text():
    generator = random.Random(0)
    for _ in range(100):
        sentences = [generator.choices(WORDS, k=generator.randint(2, 6)) for _ in range(3)]
        blocks = []
        for forms in sentences:
            lines = [f"1-2\t{forms[0]}{forms[1]}" + "\t_" * 8] if generator.random() < 0.5 else []
            for word_id, form in enumerate(forms, start=1):
                misc = generator.choice(["_", "SpaceAfter=No"])
                lines.append(f"{word_id}\t{form}\t_\tX\t_\t_\t{word_id - 1}\tdep\t_\t{misc}")
            blocks.append("\n".join(lines))
        tree = "\n\n".join(blocks)
        text, _ = reconstruct_text(tree)
        tokens = build_conllu_tokens(pl.DataFrame({"doc": [0], "tree": [tree]}))
        actual = [text[start:end] for start, end in tokens["start", "end"].rows()]
        assert actual == [form for forms in sentences for form in forms]
        assert (tokens["start"][1:] >= tokens["end"][:-1]).all()
