"""A user's own table of marked instances."""

import pytest

from implied.datasets.reading import read_dataset
from implied.errors import ImpliedError

HEADER = "text,predicate_start,predicate_end,argument_start,argument_end\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "Acme fell.,5,9,0,40", "line 2: the span of `argument`, 0 to 40"),
        (HEADER + "Acme fell.,9,5,0,4", "line 2: the span of `predicate`"),
        (HEADER + "Acme fell.,5,8,0,4", "5 to 8, is not whole words"),
        (HEADER + "Acme fell.,5,,0,4", "line 2: `predicate_end` is ''"),
        (HEADER + "Acme, alas, fell.,5,9,0,4", "line 2: the header has 5 columns, and this row 7"),
        ("id," + HEADER + "a,Acme fell.,5,9,0,4\n" * 2, "two pairs have the id 'a'"),
        ("text,label\nAcme fell.,Yes", "lacks these columns: predicate_start"),
    ],
    ids=range(7),
)
def test_malformed_table_raises(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(ImpliedError, match=message):
        read_dataset([tmp_path / "a.csv"])
