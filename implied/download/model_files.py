"""Identify a pretrained model by the files that Transformers loads from its directory."""

import json
from collections.abc import Collection
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path

from implied.errors import ImpliedError
from implied.files.hashing import compute_content_fingerprint, compute_digest

FILE_PATTERNS = ["*.json", "*.safetensors", "*.model", "*.txt"]  # no pickles: they can run code

_ALWAYS_LOADED = [
    *["config.json", "tokenizer*.json", "special_tokens_map.json", "added_tokens.json"],
    *["entity_vocab.json", "adapter_config.json", "adapter_model.safetensors"],
]
_FALLBACK_PATTERNS = {  # each list is loaded only if its key is absent
    "model.safetensors": ["*.safetensors", "model.safetensors.index.json"],
    "tokenizer.json": ["*.model", "*vocab*.json", "*vocab*.txt", "merges.txt", "dict.txt"],
}
_MAX_COMBINED_EXTRA_FILES = 3


def select_loaded_names(file_names: Collection[str]) -> list[str]:
    """Return those of a model directory's `file_names` that are loaded, sorted."""
    patterns = [*_ALWAYS_LOADED]
    for name, fallback_patterns in _FALLBACK_PATTERNS.items():
        patterns += [name] if name in file_names else fallback_patterns
    visible_names = (name for name in file_names if not name.startswith("."))
    return sorted(name for name in visible_names if any(fnmatchcase(name, p) for p in patterns))


def has_required_files(directory: Path) -> bool:
    """Return whether `directory` has config.json and safetensors weights."""
    return any(directory.glob("*.safetensors")) and (directory / "config.json").exists()


def check_required_files(directory: Path) -> None:
    """Raise `ImpliedError` unless `directory` has config.json and safetensors weights."""
    if not has_required_files(directory):
        raise ImpliedError(
            f"{directory} needs config.json, a tokenizer, and weights as .safetensors. "
            "Transformers' save_pretrained writes these."
        )


def compute_checksums(directory: Path) -> list[str]:
    """Return the model's checksum, then version 0.1.0's, then others that 0.1.0 may have recorded.

    Version 0.1.0 also hashed the unloaded files that match `FILE_PATTERNS`, such as spm.model
    beside tokenizer.json, and the directory may have gained more of them since.
    """
    check_required_files(directory)
    files = sorted(file for pattern in FILE_PATTERNS for file in directory.glob(pattern))
    fingerprints = {file.name: compute_content_fingerprint(file) for file in files}
    loaded_names = select_loaded_names(fingerprints)
    extra_names = [name for name in fingerprints if name not in loaded_names]
    subsets = [(), tuple(extra_names)]
    for size in range(1, _MAX_COMBINED_EXTRA_FILES + 1):
        subsets += combinations(extra_names, size)
    return [
        compute_digest(fingerprints[n] for n in fingerprints if n in loaded_names or n in subset)
        for subset in subsets
    ]


def check_encoder(directory: Path) -> None:
    """Raise `ImpliedError` if the model in `directory` is an encoder-decoder."""
    if json.loads((directory / "config.json").read_bytes()).get("is_encoder_decoder"):
        raise ImpliedError(
            f"`encoder`: the model in {directory} has a decoder. Name an encoder alone, such as "
            "BERT, RoBERTa or DeBERTa. This one may still serve as `nli_model`."
        )
