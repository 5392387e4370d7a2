"""Fetch an archive: checksummed, retried, and with progress shown."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests
from rattler import Gateway
from rattler.exceptions import GatewayError
from tqdm import tqdm

from implied.download.retrying import ATTEMPTS, make_retry_policy
from implied.download.sources import NLTK_URL, Package
from implied.download.unpacking import ZIP_ERRORS, unpack_zip_member
from implied.download.verification import ChecksumError, compute_sha256
from implied.errors import ImpliedError
from implied.files.atomic import stage_atomic_write

_TRANSIENT_ERRORS = (requests.RequestException, GatewayError, ChecksumError)
_MEMBER_ARCHIVE_TIMEOUT = (3, 10)  # seconds to connect, and between bytes


def download_file(url: str, path: Path, timeout: float | tuple[float, float] = 60) -> None:
    """Write the response body of `url` to `path` atomically."""
    with (
        stage_atomic_write(path) as partial,
        requests.get(url, stream=True, timeout=timeout) as response,
    ):
        response.raise_for_status()
        size = int(response.headers.get("content-length", 0)) or None
        with (
            partial.open("wb") as file,
            tqdm(desc=path.name, total=size, unit="B", unit_scale=True, disable=None) as progress,
        ):
            for chunk in response.iter_content(1 << 20):
                progress.update(file.write(chunk))


def fetch_member_archive(package: Package, name: str, directory: Path) -> bool:
    """Try once to write the member `name` to `directory` from NLTK's own zip archive.

    Return whether it arrived with the conda package's content. NLTK's branch can move, so the
    extracted files are verified instead of the archive.
    """
    member, base_url = package.members[name], os.environ.get("IMPLIED_NLTK_URL", NLTK_URL)
    if not (member.nltk_path and base_url):
        return False
    archive = directory / f"{member.nltk_path.partition('/')[0]}.zip"
    print(f"Downloading {archive.name}. {package.terms}", file=sys.stderr)
    try:
        download_file(f"{base_url.rstrip('/')}/{archive.name}", archive, _MEMBER_ARCHIVE_TIMEOUT)
        extracted = unpack_zip_member(archive, member.nltk_path, directory / "zip")
        if not extracted.exists() or compute_sha256(extracted) != member.sha256:
            raise ChecksumError
    except (*_TRANSIENT_ERRORS, *ZIP_ERRORS) as error:
        reason = type(error).__name__
        print(f"Could not use {archive.name} ({reason}). Trying conda-forge.", file=sys.stderr)
        return False
    extracted.rename(directory / name)
    return True


def fetch_package(package: Package, channel: str, directory: Path, index_cache: Path) -> Path:
    """Download the package's archive into `directory`, verify it, and return its path."""
    print(f"Downloading {package.name} {package.version}. {package.terms}", file=sys.stderr)
    try:
        return make_retry_policy(*_TRANSIENT_ERRORS)(
            _download_archive, package, channel, directory, index_cache
        )
    except _TRANSIENT_ERRORS as error:
        alternative = "give the path of a copy" if package.url else "set `channel` to a mirror"
        raise ImpliedError(
            f"Could not download {package.name} from {package.url or channel} in {ATTEMPTS} "
            f"attempts: {error}\nCheck the connection and run again, {alternative}, or set `cache` "
            "to a copy of a filled cache."
        ) from error


def find_local_archive(package: Package, channel_directory: Path) -> Path:
    """Return the verified archive in a channel that is a directory. It needs no index."""
    pattern = f"{package.subdir}/{package.name}-{package.version}-*"
    for archive in channel_directory.glob(pattern, case_sensitive=False):
        if compute_sha256(archive) == package.sha256:
            return archive
    raise ImpliedError(
        f"`channel`: {channel_directory} has no file {pattern} with SHA-256 {package.sha256}. "
        "Copy that package from conda-forge, or set `channel` to conda-forge."
    )


def _download_archive(package: Package, channel: str, directory: Path, index_cache: Path) -> Path:
    if not (url := package.url):
        # asyncio.run fails in a thread that already runs an event loop, as in Jupyter.
        with ThreadPoolExecutor(1) as pool:
            url = pool.submit(asyncio.run, _query_url(package, channel, index_cache)).result()
    archive = directory / url.rsplit("/", 1)[-1]
    download_file(url, archive)
    if (actual_sha256 := compute_sha256(archive)) != package.sha256:
        raise ChecksumError(f"its SHA-256 is {actual_sha256}, not {package.sha256}")
    return archive


async def _query_url(package: Package, channel: str, index_cache: Path) -> str:
    gateway = Gateway(cache_dir=index_cache)
    results = await gateway.query([channel], [package.subdir], [package.name], recursive=False)  # type: ignore[list-item]
    for record in (record for records in results for record in records):
        if record.sha256 == bytes.fromhex(package.sha256):
            return record.url
    raise ImpliedError(
        f"The channel {channel} does not list {package.name} {package.version} with the expected "
        "checksum. Set `channel` to conda-forge or to a full mirror of it."
    )
