from collections import Counter

import pytest

from implied.datasets.corpora.reading import read_corpus
from implied.datasets.corpora.reuters import extract_story_text
from implied.datasets.documents import build_document_table
from implied.errors import ImpliedError
from implied.syntax.parsing.conllu import build_conllu_tokens
from tests.support.data_files import (
    CONLLU,
    write_file,
)


def test_reuters_story():
    story = (
        "ACME &lt;ACM> SELLS MILL\n  Acme said it\n  sold a mill to &lt;Zeta Inc>.\n"
        "      Shr 19 cts vs 12 cts\n      It cost 5 mln\n  dlrs.\n  \n"
    )
    counts = Counter()
    assert extract_story_text(story, counts).split("\n\n") == [
        "ACME SELLS MILL",
        "Acme said it sold a mill to Zeta Inc.",
        "It cost 5 mln dlrs.",
    ]
    assert counts == {"table rows dropped": 1}
    assert extract_story_text("MILL SOLD\n\n  MILL SOLD\n", counts) == "MILL SOLD"


@pytest.mark.parametrize("content", [CONLLU, "\ufeff" + CONLLU.replace("\n", "\r\n")], ids=[0, 1])
def test_conllu(tmp_path, content):
    first, second = read_corpus(write_file(tmp_path / "a.conllu", content), Counter())
    assert (first.doc_id, second.doc_id) == ("first", "second")
    tokens = build_conllu_tokens(build_document_table([first]))
    assert tokens["head"].to_list() == [3, 3, 3, 3, 3, 5]
    assert tokens["sentence"].to_list() == [0, 0, 0, 0, 0, 1]
    assert tokens["xpos"][5] == "VBN"
    spans = [first.text[start:end] for start, end in tokens.select("start", "end").rows()]
    assert spans == ["Lee", "did", "n't", "go", ".", "Sold"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Lee\tLee", "Lee Lee", "line 2: .*tab-separated"),
        ("4\tnsubj", "9\tnsubj", "line 2: HEAD is '9'"),
        ("_\n\n1\tSold", "_\n1\tSold", "line 9: expected word 6"),
    ],
)
def test_malformed_conllu_raises(tmp_path, old, new, message):
    with pytest.raises(ImpliedError, match=message):
        list(read_corpus(write_file(tmp_path / "a.conllu", CONLLU.replace(old, new)), Counter()))
