"""The conda packages, with versions, checksums and terms. Data sets declare their own files."""

from typing import NamedTuple

NLTK_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"


class Member(NamedTuple):
    """A file or directory that is kept from a package."""

    archive_path: str
    sha256: str  # from `compute_sha256`
    nltk_path: str | None = None  # its path in the zip archive that its first component names


class Package(NamedTuple):
    """A conda package, used as a plain archive; or, with a `url`, one file that is kept whole."""

    name: str
    version: str
    subdir: str
    sha256: str
    members: dict[str, Member]  # by name in the cache
    terms: str
    url: str | None = None


def _make_nltk_member(nltk_path: str, sha256: str) -> Member:
    return Member(f"lib/nltk_data/corpora/{nltk_path}", sha256, nltk_path)


NLTK_DATA = Package(
    name="nltk_data",
    version="2022.05.27",
    subdir="linux-64",  # it holds only data, so it serves every platform
    sha256="d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    members={
        "reuters21578": _make_nltk_member(
            "reuters", "c7f42b2ddf833b49759e2e68e0be71bed1de443384c6e822a5a4decbb7518b40"
        ),
        "rte1-3": _make_nltk_member(
            "rte", "fe2235f63b05cc61c8df83588d0aab9846236819ed4aa97436eefd6606a0184b"
        ),
        "nomlex-plus": _make_nltk_member(
            "nombank.1.0/NOMLEX-plus.1.0",
            "34eb5227bf36b80fecf8dc29fba3fb056b0b0d4f55822451dba4cb0f370c0da1",
        ),
    },
    terms=(
        "Reuters-21578 is free for research only. NOMLEX-PLUS is part of NomBank 1.0, which NLTK "
        "distributes with permission. RTE-1 to 3 state no licence."
    ),
)


def _spacy_model(name: str, sha256: str, member_sha256: str) -> Package:
    return Package(
        name=f"spacy-model-{name}",
        version="3.8.0",
        subdir="noarch",
        sha256=sha256,
        members={name: Member(f"site-packages/{name}/{name}-3.8.0", member_sha256)},
        terms=f"spaCy's {name} is under the MIT licence.",
    )


SPACY_MODELS = [
    _spacy_model(
        "en_core_web_sm",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
        "807c0ec0dfccba7040f61ebd84e7d3799ed80f34444901255b538101368102f7",
    ),
    _spacy_model(
        "en_core_web_md",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        "d06a81d9ec10ca8d67c2d58277d641c1b492a9dbe659ebbe73f963db985bf6b7",
    ),
    _spacy_model(
        "en_core_web_lg",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
        "465f96cd174e4b9b56b841ebf1e5b429d3da21ab5a69216cb2914773056a7734",
    ),
]

_PACKAGES = [NLTK_DATA, *SPACY_MODELS]
PACKAGE_OF = {member: package for package in _PACKAGES for member in package.members}
