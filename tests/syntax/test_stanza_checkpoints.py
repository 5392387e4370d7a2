"""Checkpoints in the format that Stanza saves."""

import pickle
from pathlib import Path

import pytest
import torch

from implied.syntax.parsing.stanza_checkpoints import allow_legacy_checkpoints


def save_and_load(value, path):
    torch.save(value, path, _use_new_zipfile_serialization=False)
    with allow_legacy_checkpoints():
        return torch.load(path, weights_only=True)


def test_tensors_and_containers_load(tmp_path):
    stock_load = torch.load
    loaded = save_and_load({"weights": torch.arange(3.0), "words": {"a"}}, tmp_path / "a.pt")
    assert (loaded["weights"].tolist(), loaded["words"]) == ([0, 1, 2], {"a"})
    assert torch.load is stock_load


def test_other_classes_are_refused(tmp_path):
    with pytest.raises(pickle.UnpicklingError, match=r"pathlib.*which is not data"):
        save_and_load({"path": Path("a")}, tmp_path / "a.pt")
