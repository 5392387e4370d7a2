"""Downloads, from a conda channel and zip archives served on loopback."""

import asyncio
import errno
import hashlib
import io
import json
import shutil
import socket
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import pytest

from implied.download import cache, fetching, retrying
from implied.download.cache import fetch_resource, fill_directory
from implied.download.receipts import is_receipt_current, write_receipt
from implied.download.sources import PACKAGE_OF, Member, Package
from implied.download.unpacking import unpack_package
from implied.errors import ImpliedError
from tests.support.data_files import make_zip
from tests.support.servers import send_response, serve_http
from tests.support.workflow import Workspace

ARCHIVE = "data-1.0-0.tar.bz2"
EXPECTED_FILES = {"directory/deep/a": "lib/kept/deep/a", "single": "lib/file"}


def hash_text(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture
def channel(monkeypatch):
    """`error_responses` are the responses to the first requests for the archive."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as tar:
        for name in ["lib/kept/deep/a", "lib/kept-not/b", "lib/file"]:
            entry = tarfile.TarInfo(name)
            entry.size = len(name)
            tar.addfile(entry, io.BytesIO(name.encode()))
    archive = buffer.getvalue()
    digest = hashlib.sha256(archive).hexdigest()
    record = {"name": "data", "version": "1.0", "build": "0", "build_number": 0, "sha256": digest}
    index = json.dumps({"packages": {ARCHIVE: {**record, "subdir": "noarch", "depends": []}}})
    directory_sha256 = hash_text(f"{hash_text('lib/kept/deep/a')}  deep/a\n")
    members = {
        "directory": Member("lib/kept", directory_sha256, "kept"),
        "single": Member("lib/file", hash_text("lib/file"), "bank/file"),
    }
    state = SimpleNamespace(error_responses=[], download_count=0, paths=[], archive=archive)
    state.package = Package("data", "1.0", "noarch", digest, members, "Free.")
    state.zips = {
        "/nltk/kept.zip": make_zip({"kept/deep/a": "lib/kept/deep/a"}),
        "/nltk/bank.zip": make_zip({"bank/file": "lib/file", "bank/file-not": ""}),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.paths.append(self.path)
            status, body = 404, b""
            if self.path.endswith("/repodata.json"):
                status, body = 200, index.encode()
            elif self.path.endswith(ARCHIVE):
                state.download_count += 1
                status, body = (
                    state.error_responses.pop(0) if state.error_responses else (200, archive)
                )
            elif self.path in state.zips:
                status, body = 200, state.zips[self.path]
            send_response(self, status, body)

        do_HEAD = do_GET  # noqa: N815

    monkeypatch.setattr(retrying, "FIRST_WAIT", 0)
    for name in members:
        monkeypatch.setitem(PACKAGE_OF, name, state.package)
    with serve_http(Handler) as url:
        state.url = f"{url}/channel"
        monkeypatch.setenv("IMPLIED_NLTK_URL", f"{url}/nltk")
        yield state


@pytest.fixture
def default_channel(channel, monkeypatch):
    monkeypatch.setattr(cache, "DEFAULT_CHANNEL", channel.url)
    return channel


def read_files(directory):
    paths = (path for path in directory.rglob("[!.]*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_text() for path in paths}


def fill_cache(cache_directory, channel_url):
    fetch_resource("directory", cache_directory, channel_url)
    return fetch_resource("single", cache_directory, channel_url).parent


def test_retries_then_keeps_only_the_members(tmp_path, channel):
    channel.error_responses = [(503, b""), (200, b"damaged")]
    assert read_files(fill_cache(tmp_path, channel.url)) == EXPECTED_FILES
    assert channel.download_count == 3


def test_a_failed_checksum_leaves_nothing(tmp_path, channel):
    channel.error_responses = [(200, b"damaged")] * retrying.ATTEMPTS
    with pytest.raises(ImpliedError, match="SHA-256"):
        fill_cache(tmp_path, channel.url)
    assert read_files(next(tmp_path.glob("data-1.0-*"))) == {}


def test_two_runs_fetch_once(tmp_path, channel):
    with ThreadPoolExecutor() as pool:
        folders = list(pool.map(lambda _: fill_cache(tmp_path, channel.url), range(2)))
    assert channel.download_count == 1
    assert read_files(folders[1]) == EXPECTED_FILES


def test_a_single_file_is_kept_under_its_own_name(tmp_path, channel, monkeypatch):
    members = {"set": Member(ARCHIVE, channel.package.sha256)}
    single = channel.package._replace(members=members, url=f"{channel.url}/{ARCHIVE}")
    monkeypatch.setitem(PACKAGE_OF, "set", single)
    channel.error_responses = [(200, b"damaged")]
    for _ in range(2):
        path = fetch_resource("set", tmp_path)
    assert (path.name, channel.download_count) == (ARCHIVE, 2)
    path.write_bytes(channel.archive[:-1])
    assert fetch_resource("set", tmp_path).read_bytes() == channel.archive


def test_download_inside_running_event_loop(tmp_path, channel):
    async def run_notebook_cell():
        return fill_cache(tmp_path, channel.url)

    assert read_files(asyncio.run(run_notebook_cell())) == EXPECTED_FILES


def test_default_channel_downloads_only_the_needed_zip(tmp_path, default_channel):
    directory = fetch_resource("single", tmp_path, default_channel.url).parent
    assert read_files(directory) == {"single": "lib/file"}
    assert read_files(fill_cache(tmp_path, default_channel.url)) == EXPECTED_FILES
    assert default_channel.paths == ["/nltk/bank.zip", "/nltk/kept.zip"]


@pytest.mark.parametrize(
    "zips",
    [
        pytest.param({}, id="not found"),
        pytest.param({"/nltk/kept.zip": b"<html>Log in</html>"}, id="not a zip"),
        pytest.param({"/nltk/kept.zip": make_zip({"kept/deep/a": "new"})}, id="changed"),
        pytest.param({"/nltk/kept.zip": make_zip({"moved/deep/a": ""})}, id="renamed"),
    ],
)
def test_unusable_zip_falls_back_without_retry(tmp_path, default_channel, zips):
    default_channel.zips = zips
    assert read_files(fill_cache(tmp_path, default_channel.url)) == EXPECTED_FILES
    assert [path for path in default_channel.paths if "nltk" in path] == ["/nltk/kept.zip"]


@pytest.mark.parametrize("is_listening", [False, True], ids=["refused", "timeout"])
def test_unreachable_zip_server_falls_back(tmp_path, default_channel, monkeypatch, is_listening):
    monkeypatch.setattr(fetching, "_MEMBER_ARCHIVE_TIMEOUT", 0.1)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if is_listening:
            server.listen()
        monkeypatch.setenv("IMPLIED_NLTK_URL", f"http://127.0.0.1:{server.getsockname()[1]}")
        assert read_files(fill_cache(tmp_path, default_channel.url)) == EXPECTED_FILES


def test_mirror_channel_skips_the_zips(tmp_path, channel):
    fill_cache(tmp_path, channel.url)
    assert {path.split("/")[1] for path in channel.paths} == {"channel"}


@pytest.mark.parametrize("form", ["{}/a mirror", "a mirror", "~/a mirror", "file://{}/a%20mirror"])
def test_directory_as_channel(tmp_path, channel, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    archive = tmp_path / "a mirror/noarch" / ARCHIVE
    archive.parent.mkdir(parents=True)
    archive.write_bytes(b"damaged")
    with pytest.raises(ImpliedError, match=r"`channel`: .* has no file noarch/data-1\.0-"):
        fill_cache(tmp_path / "cache", form.format(tmp_path))
    archive.write_bytes(channel.archive)
    assert read_files(fill_cache(tmp_path / "cache", form.format(tmp_path))) == EXPECTED_FILES
    assert (archive.exists(), channel.paths) == (True, [])


DAMAGES = {
    "deleted file": lambda directory: (directory / "directory/deep/a").unlink(),
    "deleted member": lambda directory: shutil.rmtree(directory / "directory"),
    "added file": lambda directory: (directory / "directory/b").write_text("b"),
    "truncated": lambda directory: (directory / "single").write_text("lib/"),
    "same size": lambda directory: (directory / "single").write_text("lib/fila"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_invalidates_receipt_and_is_repaired(tmp_path, channel, damage):
    directory, receipt = fill_cache(tmp_path, channel.url), tmp_path / "receipt.json"
    write_receipt(receipt, "data", "0", directory / "directory", directory / "single")
    assert is_receipt_current(receipt)
    DAMAGES[damage](directory)
    assert not is_receipt_current(receipt)
    assert read_files(fill_cache(tmp_path, channel.url)) == EXPECTED_FILES


@pytest.mark.parametrize("is_read_only", [False, True])
def test_cache_of_version_0_1_is_adopted(tmp_path, channel, monkeypatch, is_read_only):
    directory = tmp_path / f"data-1.0-{channel.package.sha256[:8]}"
    (directory / "directory/deep").mkdir(parents=True)
    for name, text in EXPECTED_FILES.items():
        (directory / name).write_text(text)

    def refuse_write(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    for method in ("write_text", "mkdir") if is_read_only else ():  # root ignores permissions
        monkeypatch.setattr(Path, method, refuse_write)
    assert (fill_cache(tmp_path, channel.url), channel.paths) == (directory, [])


def test_unchanged_cache_is_not_read_again(tmp_path, channel, monkeypatch):
    for _ in range(2):
        directory = fill_cache(tmp_path, channel.url)
    channel.paths.clear()
    monkeypatch.delattr(cache, "compute_sha256")
    assert (fill_cache(tmp_path, channel.url), channel.paths) == (directory, [])


def test_workflow_downloads_again_despite_receipt(tmp_path, model):
    cached_model = tmp_path / "cache" / model.parent.name / model.name
    shutil.copytree(model, cached_model)
    run, receipt = Workspace(tmp_path / "run"), f"work/downloads/{model.name}.json"
    run.configure(cache=str(tmp_path / "cache"), channel=str(tmp_path / "empty mirror"))
    run.run(receipt)
    (cached_model / "parser/model").write_bytes(b"")
    run.run(receipt, succeeds=False)
    assert "is damaged and must be downloaded again" in run.output
    assert "empty mirror has no file" in run.output


def test_concurrent_runs_fill_a_directory_once(tmp_path):
    both_ready, download_calls = threading.Barrier(2), []

    def download(directory):
        download_calls.append(directory)
        directory.mkdir()
        for index in range(200):
            (directory / str(index)).touch()

    def run(_):
        both_ready.wait()
        return len(list(fill_directory(tmp_path / "model", download, Path.is_dir).iterdir()))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, range(2))) == [200, 200]
    assert len(download_calls) == 1


def test_archive_cannot_write_outside_the_output_directory(tmp_path):
    with tarfile.open(tmp_path / ARCHIVE, "w:bz2") as tar:
        tar.addfile(tarfile.TarInfo("kept/../../../escaped"))
    with pytest.raises(ImpliedError, match="is not safe"):
        unpack_package(tmp_path / ARCHIVE, {"directory": "kept"}, tmp_path / "cache")
    assert list(read_files(tmp_path / "cache")) + list(tmp_path.glob("escaped")) == []
