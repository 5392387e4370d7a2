"""The model directory: saving, loading, and the absence of corpus text and absolute paths."""

import json
import shutil

import polars as pl
import pytest

from implied import Recognizer
from implied.errors import ImpliedError
from implied.features.counts.hashed import hash_words
from implied.models.storage.model import Model
from implied.models.storage.pretrained_paths import locate_pretrained_model, register_pretrained
from tests.support.pretrained import save_tiny_model
from tests.support.released import PAIRS, RELEASED, open_recognizer, predict_probabilities


@pytest.mark.parametrize("name", ["forest", "neural"])
def test_hashed_model_has_no_words_and_gives_the_same_probabilities(tmp_path, model, name):
    released = Model.load(RELEASED / name)
    released.save(tmp_path)
    for table in ("postings", "relation_counts", "unigrams"):
        rows = pl.read_parquet(tmp_path / f"{table}.parquet")
        assert len(rows) == len(getattr(released.corpus, table).collect()) > 0
        assert all(dtype.is_integer() for dtype in rows.dtypes)
    docs = pl.read_parquet(tmp_path / "postings.parquet")["doc"]
    assert docs.max() == docs.n_unique()
    hashed, plain = Recognizer(tmp_path, encoder=RELEASED / "encoder"), open_recognizer(name)
    assert predict_probabilities(hashed) == predict_probabilities(plain)
    texts = [text for text, _ in PAIRS]
    assert hashed.discover(texts).equals(plain.discover(texts))


def test_word_hash_is_the_start_of_sha256():
    hashed = hash_words(pl.LazyFrame({"lemma": ["abc", None]})).collect()
    assert hashed["lemma"].to_list() == [0xBA7816BF8F01CFEA, None]


def test_local_encoder_is_found_without_a_path_in_the_card(tmp_path):
    directory = shutil.copytree(RELEASED / "encoder", tmp_path / "private/encoder")
    checksum = Model.load(RELEASED / "neural").card["encoder"]["sha256"]
    card = {"encoder": register_pretrained(str(directory), checksum, tmp_path / "cache")}
    assert "private" not in json.dumps(card)
    assert locate_pretrained_model(card, "encoder", tmp_path / "cache", None) == directory
    with pytest.raises(ImpliedError, match="Set `encoder` to that directory"):
        locate_pretrained_model(card, "encoder", tmp_path / "other cache", None)


def update_card(directory, **changes):
    path = directory / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: (path / "model.json").unlink(), "is not a model"),
        (lambda path: update_card(path, format=3), "model format 3"),
        (lambda path: (path / "weights.safetensors").write_bytes(b"x"), "is damaged"),
        (lambda path: (path / "postings.parquet").unlink(), "lacks postings.parquet"),
        (lambda path: update_card(path, columns={"paper": ["new"]}), "reads `new`"),
    ],
)
def test_damaged_or_newer_model_is_an_error(tmp_path, model, damage, message):
    directory = shutil.copytree(RELEASED / "forest", tmp_path / "model")
    damage(directory)
    with pytest.raises(ImpliedError, match=message):
        Recognizer(directory).predict(PAIRS[:1])


def test_different_encoder_is_an_error(tmp_path, model):
    recognizer = Recognizer(RELEASED / "neural", encoder=save_tiny_model(tmp_path, seed=1))
    with pytest.raises(ImpliedError, match="holds another"):
        recognizer.predict(PAIRS[:1])


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "unigrams.parquet"])
def test_save_does_not_overwrite_unrelated_file(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ImpliedError, match=f"{name}, which is not part of a model"):
        Model.load(RELEASED / "forest").save(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_save_replaces_earlier_model_and_keeps_other_files(tmp_path):
    released = Model.load(RELEASED / "forest")
    released.save(tmp_path)
    (tmp_path / "data.parquet").write_text("mine")
    Model(released.card, {"recognizer": released.get_estimator()}).save(tmp_path)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["data.parquet", "model.json", "weights.safetensors"]
    assert Model.load(tmp_path).card["tables"] == []


def test_additional_estimator_has_its_own_file_and_checksum(tmp_path, monkeypatch):
    released = Model.load(RELEASED / "forest")
    forest = released.get_estimator()
    monkeypatch.setattr("implied.models.storage.model.get_estimator_type", lambda _: type(forest))
    Model(released.card, {"recognizer": forest, "second": forest}).save(tmp_path)
    assert Model.load(tmp_path).get_estimator("second").columns == forest.columns
    assert Model.load(tmp_path).get_estimator("absent") is None
    (tmp_path / "second.safetensors").write_bytes(b"x")
    with pytest.raises(ImpliedError, match=r"second\.safetensors is damaged"):
        Model.load(tmp_path).get_estimator("second")
