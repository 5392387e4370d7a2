"""The download, verification and identity of Stanza's models, with placeholder model files."""

import hashlib
import json
from functools import partial
from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from stanza.resources import common

from implied.download import retrying
from implied.download.stanza_models import (
    compute_checksums,
    download_transformer,
    fetch_stanza_models,
)
from implied.errors import ImpliedError
from tests.support.servers import serve_http

DEFAULT_PACKAGE = dict.fromkeys(["tokenize", "mwt", "pos", "lemma", "depparse", "ner"], "tiny")
MODEL_URL = "https://huggingface.co/stanfordnlp/stanza-{lang}/resolve/v1/{filename}"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Stands in for GitHub and the hub. `paths` lists the requests."""
    state = SimpleNamespace(paths=[], directory=tmp_path / "site")
    accurate_package = DEFAULT_PACKAGE | {"pos": "tiny_electra-large"}
    english = {"packages": {"default": DEFAULT_PACKAGE, "default_accurate": accurate_package}}
    models = [*DEFAULT_PACKAGE.items(), ("pos", "tiny_electra-large"), ("pretrain", "words")]
    for processor, model in models:
        path = state.directory / f"stanfordnlp/stanza-en/resolve/v1/{processor}/{model}.pt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(processor)
        md5 = hashlib.md5(processor.encode()).hexdigest()
        english.setdefault(processor, {})[model] = {"md5": md5}
    english["pos"]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "words"}]
    index_path = state.directory / f"resources_{common.DEFAULT_RESOURCES_VERSION}.json"
    index_path.write_text(json.dumps({"en": english, "url": MODEL_URL}))

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            state.paths.append(self.path)

    monkeypatch.setattr(retrying, "FIRST_WAIT", 0)
    monkeypatch.setattr(common, "DEFAULT_MODEL_URL", "default")
    # Stanza's own download goes through this function, which keeps a second copy in HF_HOME.
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    with serve_http(partial(Handler, directory=state.directory)) as url:
        monkeypatch.setattr(common, "DEFAULT_RESOURCES_URL", url)
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", url)
        yield state


def download_package(cache, package="default"):
    return fetch_stanza_models({"stanza_models": None, "stanza_package": package, "cache": cache})


def test_models_are_stored_once_and_only_damaged_files_are_downloaded_again(tmp_path, site):
    directory = download_package(tmp_path)
    assert len(list(directory.rglob("*.pt"))) == 7
    site.paths.clear()
    download_package(tmp_path)
    assert site.paths == []
    (directory / "en/pretrain/words.pt").write_text("pre")
    (directory / "en/ner/tiny.pt").unlink()
    download_package(tmp_path)
    assert [path.split("/")[-2] for path in site.paths] == ["ner", "pretrain"]
    (directory / "resources.json").write_text("{")
    download_package(tmp_path)
    assert len(site.paths) == 3


def test_corrupt_download_is_not_cached(tmp_path, site):
    next(site.directory.rglob("words.pt")).write_text("corrupt")
    with pytest.raises(ImpliedError, match=r"MD5 of pretrain/words\.pt"):
        download_package(tmp_path)
    assert not list(tmp_path.glob("stanza-*-default"))


def test_unknown_package_fails_without_retry(tmp_path, site):
    with pytest.raises(ImpliedError, match=r"(?s)lists no depparse.*`stanza_models`.*parser=spacy"):
        download_package(tmp_path, "absent")
    assert len(site.paths) == 1


def test_checksum_covers_only_the_loaded_files(tmp_path, site):
    directory = download_package(tmp_path)
    checksum, former_checksum = compute_checksums("default", directory)
    assert former_checksum == "ffa7253d46c6d550"  # computed by version 0.1.0
    index = json.loads((directory / "resources.json").read_text())
    (directory / "resources.json").write_text(json.dumps(index | {"de": {}}))
    (directory / "en/pos/unused.pt").write_text("unused")
    assert compute_checksums("default", directory)[0] == checksum
    (directory / "en/pretrain/words.pt").write_text("other")
    assert compute_checksums("default", directory)[0] != checksum


def test_default_accurate_downloads_its_transformer_or_names_it(tmp_path, site, monkeypatch):
    downloaded_names, is_online = [], False

    def load_bert(name, local_files_only=False):
        if name not in downloaded_names:
            if local_files_only or not is_online:
                raise OSError("not cached")
            downloaded_names.append(name)

    monkeypatch.setattr("stanza.models.common.bert_embedding.load_bert", load_bert)
    download_transformer("default", download_package(tmp_path))
    directory = download_package(tmp_path, "default_accurate")
    with pytest.raises(ImpliedError, match="needs the transformer google/electra-large"):
        download_transformer("default_accurate", directory)
    is_online = True
    download_transformer("default_accurate", directory)
    assert downloaded_names == ["google/electra-large-discriminator"]
