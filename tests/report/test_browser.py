import polars as pl
import pytest

from implied.report.browser import render_discover_page
from tests.support.browser import inspect_page, needs_chromium


@needs_chromium
@pytest.mark.parametrize(
    ("filters", "expected_count", "expected_marks"),
    [
        ({}, "2 of 2 rows", ["<b>", "sale", "Acme", "sale"]),
        ({"status": "unsupported", "search": "ACME"}, "1 of 2 rows", ["Acme", "sale"]),
    ],
)
def test_page_highlights_code_point_offsets(tmp_path, filters, expected_count, expected_marks):
    """The ship is one code point and two UTF-16 code units. Markup must remain text."""
    documents = pl.LazyFrame({"doc": [0], "text": ["\N{SHIP} Acme <b> sale </script>"]})
    arguments = pl.DataFrame(
        {
            "argument": ["Acme", "<b>"],
            "argument_start": [2, 7],
            "argument_end": [6, 10],
            "probability": [0.2, 0.9],
            "rank": [2, 1],
        }
    ).with_columns(
        doc=0, doc_id=pl.lit("a"), predicate=pl.lit("sale"), predicate_start=11, predicate_end=15
    )
    settings = {"threshold": 0.5, "source": "documents", "model": None}
    page = tmp_path / "report.html"
    page.write_text(render_discover_page(documents, arguments, settings))
    rendered = inspect_page(page, **filters)
    assert (rendered["count"], rendered["marks"]) == (expected_count, expected_marks)
    assert "sale </script>" in rendered["text"]
