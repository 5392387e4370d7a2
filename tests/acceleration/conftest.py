import pytest

from implied.acceleration import versions


@pytest.fixture
def upgrade_library(monkeypatch):
    """A function that makes one library report an unchecked version."""

    def upgrade(library):
        installed = versions.CHECKED_VERSIONS | {library: "99.0"}
        monkeypatch.setattr(versions, "version", installed.get)

    return upgrade
