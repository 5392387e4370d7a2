import sys

import pytest

from implied import cli
from implied.errors import ImpliedError
from implied.workflow.inputs import select_datasets
from implied.workflow.params import build_params
from implied.workflow.settings import validate_settings
from tests.support.data_files import write_file
from tests.support.readers import SAMPLES
from tests.workflow.test_settings import DEFAULTS, ROOT


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_every_reader_takes_the_encoding_and_never_guesses(tmp_path, name, encoding):
    read, text = SAMPLES[name]
    expected = read(write_file(tmp_path / name, text), "UTF8")
    assert "\xe9" in str(expected)
    path = write_file(tmp_path / name, text.replace("\n", "\r\n").encode(encoding))
    assert read(path, encoding) == expected
    with pytest.raises(ImpliedError, match=f"{name} is not utf-8 text .* Set `encoding`"):
        read(path, "utf-8")


@pytest.mark.parametrize("name", SAMPLES)
def test_utf_16_is_not_taken_for_latin_1(tmp_path, name):
    read, text = SAMPLES[name]
    with pytest.raises(ImpliedError, match=r"is not latin-1 text \(it is full of NUL"):
        read(write_file(tmp_path / name, text.encode("utf-16")), "latin-1")


def get_rule_encodings(**settings):
    settings = validate_settings(DEFAULTS | settings, ROOT)
    dataset = select_datasets(settings, ROOT).dataset
    encodings = {"dataset": dataset.encodings, "labels": dataset.label_encodings}
    for key in ("corpus", "nomlex", "pairs", "documents"):
        encodings[key] = build_params(settings, ROOT / "scripts", "features", key)(None)[
            "encodings"
        ]
    return {key: list(by_path.values()) for key, by_path in encodings.items()}


def test_encoding_setting_applies_only_to_user_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = ["corpus", "nomlex", "pairs", "documents", "dataset", "labels"]
    assert get_rule_encodings(encoding="utf-16") == {key: [] for key in keys}
    assert (
        get_rule_encodings(encoding="utf-16", labels=str(ROOT / "resources/labels.tsv"))["labels"]
        == []
    )
    user_paths = {key: str(write_file(tmp_path / key, "<a/>")) for key in keys}
    assert get_rule_encodings(encoding="cp1252", **user_paths) == {key: ["cp1252"] for key in keys}
    encodings = get_rule_encodings(encoding={"labels": "cp1252"}, **user_paths)
    assert encodings == {key: ["utf-8"] for key in keys} | {"labels": ["cp1252"]}


@pytest.mark.parametrize("encoding", ["ansi-ish", "base64", {"pair": "cp1252"}])
def test_unknown_encoding_is_rejected(encoding):
    with pytest.raises(ImpliedError, match="`encoding` is"):
        get_rule_encodings(encoding=encoding)


def test_commands_accept_the_encoding_option(tmp_path, monkeypatch, capsys):
    path = str(write_file(tmp_path / "a.csv", SAMPLES["labels.csv"][1].encode("cp1252")))
    for command, status in ((["agree"], "1"), (["check", "--files"], "2")):
        monkeypatch.setattr(sys, "argv", ["implied", *command, path, path])
        with pytest.raises(SystemExit, match=status):
            cli.main()
        assert "a.csv is not utf-8 text (byte 0xe9)" in capsys.readouterr().err
    monkeypatch.setattr(sys, "argv", ["implied", "agree", path, path, "--encoding", "cp1252"])
    cli.main()
    assert "They differ on 0." in capsys.readouterr().out
