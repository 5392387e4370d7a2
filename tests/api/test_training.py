"""`train_recognizer`, and the parser that a trained model is used with."""

import pickle

import polars as pl
import pytest

from implied import ImpliedError, Recognizer, train_recognizer
from implied.api.parser_selection import select_parser
from tests.support.released import RELEASED

pytestmark = pytest.mark.usefixtures("model")


def make_row(text, argument, label):
    spans = {
        f"{name}_{edge}": text.index(word) + offset
        for name, word in [("predicate", "sale"), ("argument", argument)]
        for edge, offset in [("start", 0), ("end", len(word))]
    }
    return {"text": text, **spans, "label": label}


TEXTS = [f"The firm owns a mill. It had {n} debts. The sale hurt a town." for n in range(2, 22)]
ROWS = [make_row(text, *case) for text in TEXTS for case in [("mill", "Yes"), ("town", "No")]]


@pytest.mark.parametrize("recognizer", ["paper", "neural"])
def test_trained_model_learns_and_survives_saving_and_pickling(tmp_path, recognizer):
    options = {"store": tmp_path / "store"}
    trained = train_recognizer(ROWS[:-2], recognizer, encoder=RELEASED / "encoder", **options)
    expected = Recognizer(trained, **options).predict(ROWS[-2:])
    assert (expected["probability"] >= 0.5).to_list() == [True, False]
    trained.save(tmp_path / "model")
    for copy in (tmp_path / "model", pickle.loads(pickle.dumps(trained))):
        assert Recognizer(copy, **options).predict(ROWS[-2:]).equals(expected)
    (source,) = trained.card["trained_on"]
    assert (source["relations"], source["yes"]) == (38, 19)


def test_frame_with_boolean_and_missing_labels_equals_dicts(tmp_path):
    frame = pl.DataFrame([*ROWS, ROWS[0] | {"label": None}]).with_columns(pl.col("label") == "Yes")
    for name, rows in {"dicts": ROWS, "frame": frame.cast({"argument_end": float})}.items():
        train_recognizer(rows, "paper", store=tmp_path).save(tmp_path / name)
    assert (tmp_path / "dicts/model.json").read_text() == (
        tmp_path / "frame/model.json"
    ).read_text()


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([], {}, "no column `predicate_start`"),
        (ROWS[:1], {}, "has 1 Yes and 0 No"),
        ([ROWS[0] | {"label": "maybe"}], {}, "id 1: `label` is 'maybe'"),
        ([ROWS[0] | {"argument_end": 999}], {}, "16 to 999"),
        (ROWS, {"recognizer": "forest"}, "`recognizer` is 'forest'"),
        (ROWS, {"seed": -1}, "`seed` is -1"),
        (ROWS, {"parser": "other"}, "`parser` is 'other'"),
        (ROWS, {"encoder": "/no/such/directory"}, "`encoder` is"),
    ],
)
def test_invalid_argument_is_an_error(rows, options, message):
    with pytest.raises(ImpliedError, match=message):
        train_recognizer(rows, **options)


@pytest.mark.parametrize(
    ("card", "parser", "expected"),
    [
        ({"parser": "spacy"}, None, ("spacy", "en_core_web_sm")),
        ({"parser": "stanza"}, None, ("stanza", "default")),
        ({"parser": "spacy", "parser_model": "en_core_web_lg"}, None, ("spacy", "en_core_web_lg")),
        ({"parser": "stanza", "parser_model": "fast"}, "spacy", ("spacy", "en_core_web_sm")),
    ],
)
def test_parser_defaults_to_the_training_parser(card, parser, expected):
    assert select_parser(card, parser, None, None) == expected


def test_model_trained_with_local_stanza_models_requires_them():
    with pytest.raises(ImpliedError, match="Set `stanza_models`"):
        select_parser({"parser": "stanza", "local_stanza_models": True}, None, None, None)
