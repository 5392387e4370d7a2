"""Preprocessing keeps the content of a text, or reports what the models do not read."""

import unicodedata
from types import SimpleNamespace

import pytest

from implied.api.pairs import build_pair_frame, validate_pairs
from implied.models.encoder.entailment import EntailmentScorer
from implied.models.neural.nli_pairs import _make_nli_pair
from implied.syntax.list_markers import replace_list_markers
from implied.syntax.markup import strip_markup
from implied.syntax.number_forms import separate_number_forms

URL = "https://example.org/" + "a1" * 120


def check_pair(text, hypothesis, **spans):
    pairs = build_pair_frame([{"text": text, "hypothesis": hypothesis, **spans}])
    return validate_pairs(pairs).row(0, named=True)


@pytest.mark.parametrize(
    "hypothesis",
    [
        "The toll rose to\n45. The search continues.",
        "The toll rose to\r\n\r\n1. The search continues.",
        "The final toll:\n45. The search continues.",
        "It rose to\n45. Then it rose to\n46. The search continues.",
        "The man (aged\n45) left.",
        "It fell to\n- 5 degrees.",
        "It fell to\n- 5 degrees and then to\n- 8 degrees.",
        "- 5 degrees was the low.",
        "The area is 4\n* 5 metres.",
    ],
)
def test_wrapped_line_keeps_its_number_or_sign(hypothesis):
    assert strip_markup(hypothesis, True).text == hypothesis


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("Summary\n1. A fell\n2. B rose", "Summary A fell B rose"),
        ("1. A fell\n1. B rose", "A fell B rose"),
        ("3) A fell\n4) B rose", "A fell B rose"),
        ("1. A rose to\n45. B fell\n2. C rose", "A rose to 45. B fell C rose"),
        ("1. A\n  1. B\n  2. C\n2. D", "A B C D"),
        ("Points\n- A fell\n- 5 died", "Points A fell 5 died"),
        ("- 5 died\n- 6 left", "5 died 6 left"),
        ("* A fell", "A fell"),
        ("Points\n\u2022 5 died", "Points 5 died"),
    ],
)
def test_list_markers_are_replaced_without_moving_offsets(hypothesis, expected):
    replaced = replace_list_markers(hypothesis)
    assert (replaced.split(), len(replaced)) == (expected.split(), len(hypothesis))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10⁶ and 10⁻¹² m", "10^6 and 10^-12 m"),
        ("101₂", "101_2"),
        ("1½ or 2¹\u2044₂", "1 1/2 or 2 1/2"),
        ("log₂8", "log2 8"),
        ("5 m² of H₂O", "5 m2 of H2O"),
    ],
)
def test_number_forms_survive_normalization(text, expected):
    assert unicodedata.normalize("NFKC", separate_number_forms(text)) == expected


def test_tokenizer_input_and_store_key_use_separated_number_forms():
    pretrained = SimpleNamespace(
        labels=["entailment", "neutral", "contradiction"],
        max_length=512,
        tokenizer=lambda *texts, verbose: {"input_ids": texts},
    )
    assert EntailmentScorer(pretrained)._tokenize_windows("10⁶", "1½") == [
        (0, {"input_ids": ("10^6", "1 1/2")})
    ]
    assert _make_nli_pair("10⁶", "1½") == (_make_nli_pair("10^6", "1 1/2")[0], "10⁶", "1½")


@pytest.mark.parametrize("run", [URL + "b", URL[:-2], "It-also-sold-a-mill-" * 20])
def test_long_run_missing_from_text_is_an_error(run):
    assert "over 200 characters" in check_pair(f"It is at {URL}.", f"It is at {run}")["error"]


@pytest.mark.parametrize("run", [f"({URL}).", "-" * 300])
def test_shared_or_contentless_long_run_is_accepted(run):
    assert check_pair(f'It is at <a href="{URL}">.', f"It is at {run}")["error"] is None


def test_span_marked_in_long_run_is_an_error():
    spans = {"predicate_start": 3, "predicate_end": 8, "argument_start": 17, "argument_end": 24}
    assert "A marked span" in check_pair(f"It names {URL}", None, **spans)["error"]
