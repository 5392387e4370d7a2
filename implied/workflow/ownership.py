"""Delete or replace a file only if a job wrote it and its content is unchanged.

Each output and log has a manifest with the SHA-256 of its files. A directory's manifest is inside
it, so that they move together; a file's is in a hidden directory beside it.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from implied.errors import ImpliedError
from implied.files.atomic import get_partial_prefix, stage_atomic_write
from implied.files.hashing import compute_digest, compute_file_digest

type Manifest = dict[str, Any]

MARKER = ".implied.json"
SNAKEMAKE_TIMESTAMP = ".snakemake_timestamp"
IN_PROGRESS = "in progress"  # replaces the digest while a job writes the file in place

_FORMAT = 2


def get_manifest_path(output: Path) -> Path:
    """Return the manifest's path, which depends on whether `output` is a directory."""
    return output / MARKER if output.is_dir() else output.parent / f".implied/{output.name}.sha256"


def read_manifest(output: Path) -> Manifest:
    """Return the manifest of `output`. A missing or damaged one lists no file."""
    try:
        return {"sha256": {}, **json.loads(get_manifest_path(output).read_bytes())}
    except FileNotFoundError, NotADirectoryError, ValueError:
        return {"sha256": {}}


def write_manifest(output: Path, manifest: Manifest) -> None:
    """Replace the manifest of `output` atomically, adding the format version."""
    with stage_atomic_write(get_manifest_path(output)) as path:
        path.write_text(json.dumps(manifest | {"format": _FORMAT}, indent=2))


def get_working_directory_id() -> str:
    """Identify the working directory without revealing its path."""
    return compute_digest([str(Path.cwd())])


def list_files(output: Path) -> dict[str, Path]:
    """Map relative names to the files of `output`, including hidden files and symbolic links."""
    if not output.is_dir():
        return {output.name: output} if os.path.lexists(output) else {}
    files = (parent / name for parent, _, names in output.walk() for name in names)
    named = {file.relative_to(output).as_posix(): file for file in files}
    return {name: file for name, file in named.items() if name not in (MARKER, SNAKEMAKE_TIMESTAMP)}


def _compute_digests(output: Path) -> dict[str, str]:
    return {name: compute_file_digest(file) for name, file in list_files(output).items()}


def record_output(output: Path) -> None:
    """Record the current content of the file `output` as written by a job."""
    write_manifest(output, {"sha256": _compute_digests(output)})


def claim_output(output: Path) -> None:
    """Record that a job is about to write the file `output`, which must not exist."""
    if os.path.lexists(output):
        raise _make_conflict_error(output)
    write_manifest(output, {"sha256": {output.name: IN_PROGRESS}})


def claim_log(log: Path) -> Path:
    """Claim and return `log`, or a numbered path beside it if `log` is the user's file."""
    numbered = (log.with_suffix(f".{index}.log") if index else log for index in count())
    if log.is_file() and not log.stat().st_size:  # Snakemake creates one if a job never started
        log.unlink()
    path = next(path for path in numbered if not path.is_dir() and remove_output(path))
    claim_output(path)
    return path


def find_user_files(output: Path) -> dict[str, Path]:
    """Return the files of `output` that no job wrote, or that were edited since."""
    digests: dict[str, str] = read_manifest(output)["sha256"]

    def is_unchanged(name: str, file: Path) -> bool:
        if name not in digests or file.is_symlink():
            return False
        return digests[name] == IN_PROGRESS or digests[name] == compute_file_digest(file)

    return {name: file for name, file in list_files(output).items() if not is_unchanged(name, file)}


def check_replaceable(output: Path) -> None:
    """Raise `ImpliedError` if writing `output` again would overwrite a file of the user's."""
    written = read_manifest(output)["sha256"]
    for name, file in find_user_files(output).items():
        if name in written or file == output:
            raise _make_conflict_error(file)


def remove_output(output: Path) -> bool:
    """Delete what a job wrote to `output`, and return whether no file of the user's remains."""
    user_files, manifest = find_user_files(output), read_manifest(output)
    for name, file in list_files(output).items():
        if name in manifest["sha256"] and name not in user_files:
            file.unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # not empty
                    (output / parent).rmdir()
    if output.is_dir():
        (output / SNAKEMAKE_TIMESTAMP).unlink(missing_ok=True)
        if output.is_symlink() or any(path.name != MARKER for path in output.iterdir()):
            edited = {
                name: value for name, value in manifest["sha256"].items() if name in user_files
            }
            write_manifest(output, manifest | {"sha256": edited})
            return False
        (output / MARKER).unlink(missing_ok=True)
        output.rmdir()
    elif not user_files:
        get_manifest_path(output).unlink(missing_ok=True)
    return not user_files


@contextmanager
def publish_output(output: Path, **fields: object) -> Iterator[Path]:
    """Yield a path at which to create a file or directory, then move its files to `output`.

    The user's files in `output` stay. If one has the name of a new file, nothing is moved.
    `fields` are added to the manifest.
    """
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=get_partial_prefix(), dir=output.parent) as scratch:
        yield (source := Path(scratch, output.name))
        root = output if source.is_dir() else output.parent
        moves = {file: root / name for name, file in list_files(source).items()}
        for target in filter(os.path.lexists, moves.values()):
            raise _make_conflict_error(target)
        root.mkdir(exist_ok=True)
        write_manifest(output, {**fields, "sha256": _compute_digests(source)})
        for file, target in moves.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)


def _make_conflict_error(file: Path) -> ImpliedError:
    return ImpliedError(
        f"{file} was edited or added by someone else, and this run would replace it. Move or "
        "delete it, and run again; if it holds labels, name the moved file as `labels`."
    )
