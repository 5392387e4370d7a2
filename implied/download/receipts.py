"""A download rule's output: the identity, location and file metadata of what it verified."""

import json
from pathlib import Path

from implied.download.verification import compute_stat_fingerprint
from implied.files.atomic import stage_atomic_write


def write_receipt(
    receipt_path: str, name: str, sha256: str, *paths: Path, former_sha256: str | None = None
) -> None:
    """Record the verified `paths`, of which the last is the receipt's `folder`.

    `former_sha256` is the checksum under which version 0.1.0 stored this download's outputs.
    """
    receipt = {
        "name": name,
        "sha256": sha256,
        "former_sha256": former_sha256 or sha256,
        "folder": str(paths[-1]),
        "stat_fingerprints": {str(path): compute_stat_fingerprint(path) for path in paths},
    }
    with stage_atomic_write(Path(receipt_path)) as partial_path:
        partial_path.write_text(json.dumps(receipt))


def is_receipt_current(receipt_path: Path) -> bool:
    """Return whether the receipt is readable and none of its files changed since it was written."""
    try:
        fingerprints = json.loads(receipt_path.read_bytes())["stat_fingerprints"]
    except ValueError, KeyError:
        return False
    return all(compute_stat_fingerprint(Path(path)) == fingerprints[path] for path in fingerprints)
