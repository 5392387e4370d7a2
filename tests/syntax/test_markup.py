"""Marked-up text gives the statements of its plain form, with offsets into the original."""

import pytest

from implied.models.checker.statements import split_statements
from implied.syntax.markup import strip_markup


def list_statements(text, is_response=True):
    return [statement.text for statement in split_statements(text, 400, is_response)]


@pytest.mark.parametrize(
    "marked_up",
    [
        "**Zeta** bought a mill.",
        "***Zeta*** bought a `mill`.",
        "## Zeta bought a mill.",
        "> Zeta bought a mill.",
        "- Zeta bought a mill.",
        "[Zeta](https://example.org) bought a mill.",
        "<p><b>Zeta</b> bought a mill.</p>",
        "<answer>Zeta bought a mill.</answer>",
        "<think>Acme did. No.</think>\nZeta bought a mill.",
        "Zeta bought a mill [1, 2].",
        "Zeta bought a mill (passage 3).",
        "```\nZeta bought a mill.\n```",
    ],
)
def test_markup_is_removed(marked_up):
    assert list_statements(marked_up) == ["Zeta bought a mill."]
    plain = strip_markup(marked_up, True)
    index = plain.text.index("Zeta")
    start, end = plain.get_original_span(index, index + 4)
    assert marked_up[start:end] == "Zeta"


@pytest.mark.parametrize(
    "text",
    ["Acme <ACM> rose.", "The range is [1, 5].", "It is 3 * 4 * 5 metres.", "Set max_row_count."],
)
def test_content_that_resembles_markup_is_kept(text):
    assert list_statements(text) == [text]


def test_reasoning_block_of_a_text_is_kept():
    assert "Acme did." in list_statements("<think>Acme did.</think> No.", is_response=False)


@pytest.mark.parametrize(
    "table",
    [
        "| Plan | Price |\n|---|---|\n| Basic | $10 |\n| Pro | $30 |",
        "Plan\tPrice\nBasic\t$10\nPro\t$30",
        "Plan,Price\r\nBasic,$10\r\nPro,$30\r\n",
        "<table><tr><th>Plan</th><th>Price</th></tr>\n<tr><td>Basic</td><td>$10</td></tr>\n"
        "<tr><td>Pro</td><td>$30</td></tr></table>",
        '[{"Plan": "Basic", "Price": "$10"}, {"Plan": "Pro", "Price": "$30"}]',
    ],
)
def test_each_row_is_a_statement_with_column_names(table):
    assert list_statements(table) == ["Plan: Basic, Price: $10", "Plan: Pro, Price: $30"]


def test_later_sentence_of_a_turn_has_its_speaker():
    statements = split_statements("Mara: Hi. I ordered it.\nTom: Good.", 400)
    assert [(s.speaker, s.text) for s in statements] == [
        ("", "Mara: Hi."),
        ("Mara:", "I ordered it."),
        ("", "Tom: Good."),
    ]


def test_abbreviation_does_not_end_a_statement():
    assert list_statements("Dr. Ode met J. Lund. It rose 1.5%.") == [
        "Dr. Ode met J. Lund.",
        "It rose 1.5%.",
    ]


def test_long_sentence_is_split_without_losing_a_word():
    text = ", ".join(f"name{index}" for index in range(500))
    statements = list_statements(text)
    assert max(map(len, statements)) <= 400
    assert " ".join(statements) == text
