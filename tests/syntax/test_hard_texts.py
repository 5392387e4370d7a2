"""Hard texts with spaCy. `test_stanza` and `test_use` give them to the other readers of text."""

from tests.support.hard_texts import HARD_TEXTS, check_hard_corpus, write_hard_corpus
from tests.support.workflow import Workspace


def test_no_hard_text_stops_a_run(tmp_path, model):
    run = Workspace(tmp_path / "run")
    run.configure(corpus=str(write_hard_corpus(tmp_path / "hard.jsonl")), shards=9)  # one is empty
    check_hard_corpus(run.run("corpus"))


def test_no_word_is_lost_and_no_sentence_is_unbounded(parse):
    for name in ("table", "no punctuation", "unbroken run", "conjuncts"):
        text = HARD_TEXTS[name]
        tokens = parse(text)
        spans = tokens.select("start", "end").unique(maintain_order=True).rows()
        assert "".join(text[start:end] for start, end in spans) == "".join(text.split())
        assert tokens.group_by("sentence").len()["len"].max() < 1_000
