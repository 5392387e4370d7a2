"""The columns of a table of marked instances. The workflow reads them before it loads Polars."""

from implied.files.columns import Columns

TEXT_SPANS = ("predicate_start", "predicate_end", "argument_start", "argument_end")
HYPOTHESIS_SPANS = tuple(f"hypothesis_{column}" for column in TEXT_SPANS)
LABEL_COLUMNS = ("label", "second_label", "labelled_by")

MARKED = Columns(
    ("text", *TEXT_SPANS), ("id", "group", "hypothesis", *HYPOTHESIS_SPANS, *LABEL_COLUMNS)
)
