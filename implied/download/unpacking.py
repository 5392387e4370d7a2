"""Extract selected members from a conda package, in one streaming pass, or a zip archive."""

import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import indexed_bzip2
from tqdm import tqdm

from implied.errors import ImpliedError
from implied.files.atomic import stage_atomic_write

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError)


def unpack_package(archive: Path, members: dict[str, str], output_directory: Path) -> None:
    """Extract `members`, a map from output name to archive path, into `output_directory`."""
    with ExitStack() as stack:
        targets = {
            archive_path: stack.enter_context(stage_atomic_write(output_directory / name))
            for name, archive_path in members.items()
        }
        stream = stack.enter_context(_open_decompressed(archive))
        tar = stack.enter_context(tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16))
        for entry in tqdm(tar, desc="unpacking", unit=" files", disable=None):
            for archive_path, target in targets.items():
                if entry.isfile() and f"{entry.name}/".startswith(f"{archive_path}/"):
                    renamed = entry.replace(
                        name=target.name + entry.name.removeprefix(archive_path)
                    )
                    try:
                        tar.extract(renamed, target.parent, set_attrs=False, filter="data")
                    except tarfile.FilterError as error:
                        raise ImpliedError(f"{archive.name} is not safe: {error}.") from error
        for archive_path, target in targets.items():
            if not target.exists():
                raise ImpliedError(f"{archive.name} does not contain {archive_path}.")


def unpack_zip_member(archive: Path, member_path: str, directory: Path) -> Path:
    """Extract the file or directory `member_path` into `directory`, and return its path there."""
    with zipfile.ZipFile(archive) as zip_file:
        names = [name for name in zip_file.namelist() if f"{name}/".startswith(f"{member_path}/")]
        zip_file.extractall(directory, names)
    return directory / member_path


@contextmanager
def _open_decompressed(archive: Path) -> Iterator[Any]:
    if archive.suffix == ".conda":
        with zipfile.ZipFile(archive) as outer:
            payload = next(name for name in outer.namelist() if name.startswith("pkg-"))
            with zstd.open(outer.open(payload)) as stream:
                yield stream
    else:
        # Snakemake sets this variable to the rule's threads; 0 means every core.
        threads = int(os.environ.get("OMP_NUM_THREADS", "0"))
        with indexed_bzip2.open(str(archive), parallelization=threads) as stream:
            yield stream
