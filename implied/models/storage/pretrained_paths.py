"""Locate the pretrained models that a card names.

A card may be shared, so it holds no path. Training records the path of a local model in the cache.
"""

import os
from pathlib import Path

from implied.download.hub import fetch_model
from implied.download.model_files import compute_checksums
from implied.errors import ImpliedError
from implied.files.atomic import stage_atomic_write
from implied.files.hashing import compute_digest
from implied.models.storage.card import Card


def register_pretrained(name: str, sha256: str, cache: Path) -> Card:
    """Return the card's entry for a hub model or a directory, and record a directory's path."""
    if not Path(name).is_absolute():
        return {"name": name, "sha256": sha256}
    entry = {"name": Path(name).name, "sha256": sha256, "local": True}
    with stage_atomic_write(_get_record_path(entry, cache)) as path:
        path.write_bytes(os.fsencode(name))
    return entry


def locate_pretrained_model(card: Card, use: str, cache: Path, copy: str | None) -> Path:
    """Return the verified directory of the card's `encoder` or `nli_model`, or of its `copy`."""
    name, expected_checksum = card[use]["name"], card[use]["sha256"]
    directory = Path(copy) if copy else fetch_model(_resolve_name(card[use], use, cache), cache)
    if not directory.is_dir():
        raise ImpliedError(
            f"The model needs {directory}, which does not exist. Set `{use}` to a copy of it."
        )
    if expected_checksum not in (checksums := compute_checksums(directory)):
        raise ImpliedError(
            f"The model was trained with {name} (checksum {expected_checksum}), but {directory} "
            f"holds another ({checksums[0]}). Set `{use}` to a copy of {name}, or train again."
        )
    return directory


def _resolve_name(entry: Card, use: str, cache: Path) -> str:
    """Return a hub name or an absolute path."""
    if not entry.get("local"):
        return str(entry["name"])
    record_path = _get_record_path(entry, cache)
    if not record_path.is_file() or not (name := os.fsdecode(record_path.read_bytes())):
        raise ImpliedError(
            f"The model was trained with a local directory named '{entry['name']}' (checksum "
            f"{entry['sha256']}). Set `{use}` to that directory or to a copy of it."
        )
    return name


def _get_record_path(entry: Card, cache: Path) -> Path:
    return cache / "local-models" / compute_digest([entry["name"], entry["sha256"]])
