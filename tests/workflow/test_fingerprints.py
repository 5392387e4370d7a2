import os

import pytest

from implied.workflow import fingerprints
from implied.workflow.fingerprints import compute_code_fingerprint, compute_listing_fingerprint


@pytest.mark.parametrize("group", [1, 1000])
def test_a_listing_changes_with_any_file(tmp_path, monkeypatch, group):
    monkeypatch.setattr(fingerprints, "_GROUP_FILE_COUNT", group)
    (tmp_path / "day").mkdir()
    for number in range(10, 50):
        (tmp_path / f"day/{number}").write_text("a")
    seen = [compute_listing_fingerprint(tmp_path)]
    (tmp_path / "day/.DS_Store").touch()
    assert compute_listing_fingerprint(tmp_path) == seen[0]
    last = tmp_path / "day/49"
    for change in (
        lambda: last.write_text("ab"),
        lambda: os.utime(last, (0, 0)),
        lambda: (tmp_path / "day").rename(tmp_path / "night"),
        lambda: (tmp_path / "night/49").unlink(),
    ):
        change()
        seen.append(compute_listing_fingerprint(tmp_path))
    assert len(set(seen)) == 5
    (tmp_path / "night/link").symlink_to("gone")
    assert compute_listing_fingerprint(tmp_path) not in seen


@pytest.mark.parametrize(
    "statement",
    [
        "from implied.package.leaf import x",
        "def load():\n    from implied.package import leaf",
        "lazy from implied.package.leaf import x",
        "lazy import implied.package.leaf",
        "from .package.leaf import x",
        "from .package import leaf",
        "from . import package",
        "from implied.package import x",
        "from implied.package import *",
        "from .package.nested.sibling import x",
        "import pkgutil\nfrom implied.package import nested",
    ],
)
def test_code_fingerprint_follows_imports_and_ignores_prose(tmp_path, monkeypatch, statement):
    monkeypatch.setattr(fingerprints, "_PACKAGE", tmp_path)
    (tmp_path / "package/nested").mkdir(parents=True)
    (tmp_path / "script.py").write_text("from implied import direct")
    (tmp_path / "direct.py").write_text(statement)
    (tmp_path / "__init__.py").write_text("lazy from implied.unused import x")
    (tmp_path / "package/__init__.py").write_text("from .leaf import x")
    (tmp_path / "package/nested/__init__.py").touch()
    (tmp_path / "package/nested/sibling.py").write_text("from ..leaf import x")

    def write_and_fingerprint(name, text):
        (tmp_path / name).write_text(text)
        fingerprints._parse_source.cache_clear()
        return compute_code_fingerprint(tmp_path / "script.py")

    expected = write_and_fingerprint("package/leaf.py", "def x():\n    return 1")
    documented = '"""Module."""\ndef x():\n    """Function."""\n    return 1  # comment'
    assert write_and_fingerprint("package/leaf.py", documented) == expected
    assert write_and_fingerprint("unused.py", "x = 2") == expected
    assert write_and_fingerprint("package/leaf.py", "def x():\n    return 2") != expected
