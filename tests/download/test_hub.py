"""The identity of a pretrained model, and the verification of its cached files."""

import hashlib
import shutil
from fnmatch import fnmatch
from types import SimpleNamespace

import numpy as np
import pytest
import safetensors.numpy

from implied.download import hub, retrying
from implied.download.model_files import compute_checksums
from implied.errors import ImpliedError
from implied.models.storage.pretrained_paths import locate_pretrained_model

COMMIT = "c" * 40
MODEL_FILES = {
    "config.json": b"{}",
    "model.safetensors": safetensors.numpy.save({"weight": np.zeros(2, np.float32)}),
    "tokenizer.json": b'{"model": 1}',
}
EXTRA_FILES = {"spm.model": b"pieces", "trainer_state.json": b"[]", "README.md": b"A model."}
# Computed by version 0.1.0, for MODEL_FILES with these extra files.
RELEASED_CHECKSUMS = {
    (): "3d558a7b65d6c5d5",
    ("spm.model",): "10b33b93c185e54f",
    ("spm.model", "trainer_state.json"): "bae8b8f40b3b6827",
}


def write_files(directory, contents):
    for name, content in contents.items():
        (directory / name).write_bytes(content)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("[!.]*")}


def open_model(sha256, directory):
    card = {"encoder": {"name": "some/model", "sha256": sha256}}
    return locate_pretrained_model(card, "encoder", directory, str(directory))


@pytest.mark.parametrize("extra_names", RELEASED_CHECKSUMS)
def test_unloaded_files_do_not_change_the_identity(tmp_path, extra_names):
    write_files(tmp_path, MODEL_FILES | {name: EXTRA_FILES[name] for name in extra_names})
    released_checksum = RELEASED_CHECKSUMS[extra_names]
    assert compute_checksums(tmp_path)[:2] == [RELEASED_CHECKSUMS[()], released_checksum]
    assert open_model(released_checksum, tmp_path) == tmp_path
    write_files(tmp_path, EXTRA_FILES | {"model-00001-of-00002.safetensors": b"stale"})
    assert open_model(released_checksum, tmp_path) == tmp_path


@pytest.mark.parametrize("name", [*MODEL_FILES, "added_tokens.json", "tokenizer_config.json"])
def test_loaded_files_change_the_identity(tmp_path, name):
    write_files(tmp_path, MODEL_FILES | EXTRA_FILES | {name: b"other"})
    for checksum in RELEASED_CHECKSUMS.values():
        with pytest.raises(ImpliedError, match="holds another"):
            open_model(checksum, tmp_path)


@pytest.mark.parametrize("name", ["spm.model", "vocab.txt", "merges.txt"])
def test_vocabulary_counts_without_tokenizer_json(tmp_path, name):
    write_files(tmp_path, MODEL_FILES)
    (tmp_path / "tokenizer.json").rename(tmp_path / name)
    checksum = compute_checksums(tmp_path)[0]
    (tmp_path / name).write_bytes(b"other")
    assert checksum not in compute_checksums(tmp_path)


@pytest.fixture
def repository(monkeypatch):
    """Like the hub client, keeps any file that exists. `corrupt_count` weights arrive corrupt."""
    state = SimpleNamespace(revisions=[], corrupt_count=0)

    def download_snapshot(name, revision, local_dir, allow_patterns, force_download=False, **_):
        state.revisions.append(revision)
        metadata_directory = local_dir / ".cache/huggingface/download"
        metadata_directory.mkdir(parents=True, exist_ok=True)
        for file_name, content in MODEL_FILES.items():
            is_allowed = any(fnmatch(file_name, pattern) for pattern in allow_patterns)
            if is_allowed and (force_download or not (local_dir / file_name).exists()):
                etag = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
                if file_name == "model.safetensors":
                    etag = hashlib.sha256(content).hexdigest()
                    if state.corrupt_count:
                        state.corrupt_count -= 1
                        content = content[:-1] + b"!"
                (local_dir / file_name).write_bytes(content)
                (metadata_directory / f"{file_name}.metadata").write_text(f"{COMMIT}\n{etag}\n0\n")

    monkeypatch.setattr("huggingface_hub.snapshot_download", download_snapshot)
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0)
    return state


def test_corrupt_download_is_not_cached(tmp_path, repository):
    repository.corrupt_count = retrying.ATTEMPTS + 1
    with pytest.raises(ImpliedError, match=r"(?s)mismatch for model\.safetensors.*encoder=none"):
        hub.fetch_model("some/model", tmp_path)
    assert not (tmp_path / "hub-some--model").exists()
    assert read_files(hub.fetch_model("some/model", tmp_path)) == MODEL_FILES


@pytest.mark.parametrize("name", MODEL_FILES)
@pytest.mark.parametrize("damage", ["deleted", "same size", "truncated without metadata"])
def test_damaged_file_is_downloaded_again(tmp_path, repository, name, damage):
    directory = hub.fetch_model("some/model", tmp_path)
    if damage == "truncated without metadata":
        shutil.rmtree(directory / ".cache")
    hub.fetch_model("some/model", tmp_path)
    assert repository.revisions == [None]
    if damage == "deleted":
        (directory / name).unlink()
    else:
        (directory / name).write_bytes(MODEL_FILES[name][:-1] + b"!" * (damage == "same size"))
    assert read_files(hub.fetch_model("some/model", tmp_path)) == MODEL_FILES
    assert repository.revisions[-1] == (None if "metadata" in damage else COMMIT)
