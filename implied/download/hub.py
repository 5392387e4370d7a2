"""Fetch a pretrained model from the Hugging Face hub into the cache, and verify it."""

import hashlib
import json
import re
import sys
from functools import partial
from pathlib import Path

lazy import huggingface_hub
lazy import safetensors

from implied.download.cache import fill_directory
from implied.download.model_files import (
    FILE_PATTERNS,
    check_required_files,
    has_required_files,
    select_loaded_names,
)
from implied.download.retrying import ATTEMPTS, make_retry_policy
from implied.download.verification import ChecksumError
from implied.errors import ImpliedError

# None of these was fine-tuned on GLUE's RTE, which contains RTE-1 to 3.
SIZES = {
    "small": "cross-encoder/nli-deberta-v3-xsmall",
    "base": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "large": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
}
_REVISIONS = {  # other models are pinned to the head of main at their first download
    SIZES["small"]: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    SIZES["base"]: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    SIZES["large"]: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
}
_ETAG_ALGORITHMS = {40: hashlib.sha1, 64: hashlib.sha256}  # by the count of hexadecimal digits


def is_hub_name(name: str) -> bool:
    """Return whether `name` is one of `SIZES`, or has the form of a hub name and is no path."""
    has_hub_form = bool(re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name))
    return name in SIZES or (has_hub_form and not Path(name).exists())


def fetch_model(name: str, cache: Path) -> Path:
    """Return `name` if it is an absolute path, else its cache directory, downloaded if needed."""
    if Path(name).is_absolute():
        return Path(name)
    return fill_directory(
        cache / f"hub-{name.replace('/', '--')}",
        partial(_download_model, name),
        lambda directory: has_required_files(directory) and not _list_damaged_files(directory),
    )


def _read_metadata(directory: Path) -> dict[str, list[str]]:
    """Return the commit and ETag that the hub client recorded, by downloaded file name."""
    paths = directory.glob(".cache/huggingface/download/*.metadata")
    records = {path.stem: path.read_text(errors="replace").split()[:2] for path in paths}
    return {name: record for name, record in records.items() if len(record) == 2}


def _list_damaged_files(directory: Path) -> list[str]:
    etags = {name: etag for name, (_, etag) in _read_metadata(directory).items()}
    names = select_loaded_names({*etags, *(path.name for path in directory.iterdir())})
    return [name for name in names if not _is_file_intact(directory / name, etags.get(name, ""))]


def _is_file_intact(path: Path, etag: str) -> bool:
    """Compare `path` with `etag`; if that is not a hash, check only that the file parses."""
    if not path.is_file():
        return False
    if algorithm := _ETAG_ALGORITHMS.get(len(etag)):
        # An LFS file's ETag hashes its content; any other file's hashes its Git blob.
        for header in (b"", b"blob %d\0" % path.stat().st_size):
            with path.open("rb") as stream:
                state = hashlib.file_digest(stream, partial(algorithm, header))
            if state.hexdigest() == etag:
                return True
        return False
    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.suffix == ".safetensors":
            safetensors.safe_open(path, "numpy")
    except ValueError, safetensors.SafetensorError:
        return False
    return True


def _download_model(name: str, directory: Path) -> None:
    print(f"Downloading {name}. Its terms are at https://huggingface.co/{name}", file=sys.stderr)
    try:
        make_retry_policy(Exception)(_download_snapshot, name, directory)
    except Exception as error:  # the hub's client raises many exception types
        raise ImpliedError(
            f"Could not download {name} from huggingface.co in {ATTEMPTS} attempts, and no "
            f"directory has that path: {error}\nCheck the name and the connection, set `encoder` "
            "to a directory with a copy of the model, or set encoder=none to run the paper's "
            "algorithm alone."
        ) from error
    check_required_files(directory)


def _download_snapshot(name: str, directory: Path) -> None:
    # A repair uses the cached commit, since trained models depend on that commit's weights.
    commits = (commit for commit, _ in _read_metadata(directory).values())
    download = partial(
        huggingface_hub.snapshot_download,
        name,
        revision=_REVISIONS.get(name) or next(commits, None),
        local_dir=directory,
    )
    download(allow_patterns=FILE_PATTERNS, ignore_patterns="*/*")
    if damaged_names := _list_damaged_files(directory):
        download(allow_patterns=damaged_names, force_download=True)
        if damaged_names := _list_damaged_files(directory):
            raise ChecksumError(f"checksum mismatch for {', '.join(damaged_names)}")
