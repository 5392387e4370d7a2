"""The library versions whose internals this package replaces. Any other runs its stock code."""

from importlib.metadata import version

# Change a version only after tests/acceleration passes with it.
CHECKED_VERSIONS = frozendict(spacy="3.8.21", thinc="10.0.0", torch="2.16.0", transformers="5.27.1")


def has_checked_versions(*libraries: str) -> bool:
    """Return whether all `libraries` are at their checked version, ignoring a "+cpu" suffix."""
    return all(version(name).partition("+")[0] == CHECKED_VERSIONS[name] for name in libraries)
