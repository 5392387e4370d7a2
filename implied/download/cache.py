"""The cache of downloads, which working directories share."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from implied.download.sources import PACKAGE_OF, Package
from implied.download.verification import compute_sha256, is_verified
from implied.errors import ImpliedError
from implied.files.atomic import PARTIAL

# Most runs find the cache full, and need not import the HTTP and archive libraries.
lazy from implied.download.fetching import fetch_member_archive, fetch_package, find_local_archive
lazy from implied.download.unpacking import unpack_package

DEFAULT_CHANNEL = "conda-forge"


def get_default_cache() -> Path:
    """Return the platform's per-user cache directory for this package."""
    return user_cache_path("implied")


def fetch_resource(
    name: str, cache: Path, channel: str = DEFAULT_CHANNEL, package: Package | None = None
) -> Path:
    """Return the path of the member `name`, downloading it first if it is missing or damaged."""
    package = package or PACKAGE_OF[name]
    directory = cache / f"{package.name}-{package.version}-{package.sha256[:8]}"
    path = _get_member_path(package, directory, name)
    if not _is_member_intact(package, directory, name):
        _report_damage(path)
        directory.mkdir(parents=True, exist_ok=True)
        with FileLock(directory / ".lock"):
            # Recheck under the lock: another process may have downloaded the member.
            if not _is_member_intact(package, directory, name):
                for partial in directory.glob(f"{PARTIAL}*"):  # left by a killed process
                    shutil.rmtree(partial)
                with tempfile.TemporaryDirectory(
                    prefix=PARTIAL, dir=directory
                ) as temporary_directory:
                    _download_member(package, name, channel, directory, Path(temporary_directory))
    return path


def _download_member(
    package: Package, name: str, channel: str, directory: Path, temporary_directory: Path
) -> None:
    """Download into `temporary_directory`, and move only verified members to `directory`."""
    if channel == DEFAULT_CHANNEL and fetch_member_archive(package, name, temporary_directory):
        names = [name]
    else:
        if not package.url and (channel_directory := _get_channel_directory(channel)):
            archive = find_local_archive(package, channel_directory)
        else:
            archive = fetch_package(
                package, channel, temporary_directory, directory.parent / "channel-index"
            )
        names = [
            member_name
            for member_name in package.members
            if not _is_member_intact(package, directory, member_name)
        ]
        if not package.url:  # all missing members at once, so the package is downloaded only once
            unpack_package(
                archive,
                {member_name: package.members[member_name].archive_path for member_name in names},
                temporary_directory,
            )
    for member_name in names:
        if not _is_member_intact(package, temporary_directory, member_name):
            raise ImpliedError(f"'{member_name}' in {package.name} has an unexpected SHA-256.")
        target = _get_member_path(package, directory, member_name)
        if target.exists():
            target.rename(temporary_directory / f"damaged-{member_name}")
        _get_member_path(package, temporary_directory, member_name).replace(target)


def _get_channel_directory(channel: str) -> Path | None:
    """Return None if `channel` is a channel name or a remote URL."""
    path = Path.from_uri(channel) if channel.startswith("file:") else Path(channel).expanduser()
    is_explicit_path = path.is_absolute() or channel.startswith(".")
    return path if is_explicit_path or (channel != DEFAULT_CHANNEL and path.is_dir()) else None


def _get_member_path(package: Package, directory: Path, name: str) -> Path:
    return directory / (package.members[name].archive_path if package.url else name)


def _is_member_intact(package: Package, directory: Path, name: str) -> bool:
    return is_verified(
        _get_member_path(package, directory, name),
        lambda path: compute_sha256(path) == package.members[name].sha256,
    )


def fill_directory(
    directory: Path, download: Callable[[Path], None], has_valid_content: Callable[[Path], bool]
) -> Path:
    """Return `directory`, after calling `download` if it is missing or damaged.

    `download` must keep intact files, so that a later call resumes or repairs. A new directory
    appears only when it is complete.
    """
    if not is_verified(directory, has_valid_content):
        _report_damage(directory)
        directory.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(directory.with_name(f".{directory.name}.lock")):
            if not directory.exists():
                unfinished = directory.with_name(f"{directory.name}.unfinished")
                download(unfinished)
                unfinished.rename(directory)
            elif not is_verified(directory, has_valid_content):
                download(directory)
    return directory


def _report_damage(path: Path) -> None:
    if path.exists():
        print(f"The cached {path} is damaged and must be downloaded again.", file=sys.stderr)


def locate_source(source: str, settings: dict[str, str]) -> Path:
    """Return the path of `source`: a resource name, which is fetched if needed, or a path."""
    if source not in PACKAGE_OF:
        return Path(source)
    return fetch_resource(source, Path(settings["cache"]), settings["channel"])
