"""Property tests of token offsets and windows, on seeded random inputs."""

import random
import unicodedata

import polars as pl
import pytest

from implied.syntax.parsing.windows import split_token_windows
from tests.support.trees import tree

seeds = pytest.mark.parametrize("seed", range(3))


@seeds
def test_offsets_index_the_original_text(parse, seed):
    rng = random.Random(seed)
    words = [
        "Acme",
        "SOLD",
        "caf\xe9",
        "cafe\u0301",
        "don\u2019t",
        "\u201cit\u201d",
        "with\xaddraw",
    ]
    words += ["\U0001f600", "$4.5", "U.S.", "\ufb01rm", ".", ","]
    gaps = [" ", " ", "  ", "\xa0", "\n", "\r\n", "\n\n", "\t", " \x00"]

    def normalize_text(text):
        kept = text.translate(str.maketrans("\u2019\u201c\u201d", '\'""', "\xad\x00"))
        return "".join(unicodedata.normalize("NFC", kept).lower().split())

    for _ in range(15):
        text = "".join(rng.choice(words) + rng.choice(gaps) for _ in range(40))
        tokens = parse(text)
        surface_forms = [
            normalize_text(text[start:end]) for start, end in tokens.select("start", "end").rows()
        ]
        assert surface_forms == [form.lower() for form in tokens["form"]]
        assert "".join(surface_forms) == normalize_text(text)


@seeds
def test_windows_cover_each_token_once_with_context(seed):
    rng = random.Random(seed)
    sentences = [" ".join(["a/NN/0/root"] + ["b/NN/1/dep"] * rng.randrange(30)) for _ in range(40)]
    whole = tree(*sentences, doc=1)
    short, *parts = split_token_windows(pl.concat([tree("a/NN/0/root"), whole]), 25, 7)
    assert short.select("doc", "own").rows() == [(0, True)]
    assert pl.concat(parts).filter("own")["start"].equals(whole["start"])
    for part in parts:
        assert part["token"].to_list() == list(range(len(part)))
        assert set(part["form"].gather(part["head"])) == {"a"}
        if len(own_tokens := part.filter("own")):
            assert own_tokens["token"][0] >= 7 or part["start"][0] == 0
            assert own_tokens["token"][-1] < len(part) - 7 or part["end"][-1] == whole["end"][-1]
