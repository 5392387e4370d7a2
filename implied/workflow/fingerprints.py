"""Fingerprints of what Snakemake does not watch: imported code, libraries and users' files."""

import ast
import hashlib
import marshal
import os
from functools import cache
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from implied.errors import ImpliedError
from implied.files.hashing import compute_digest
from implied.files.listing import list_directories

_PACKAGE = Path(__file__).parents[1]
_SAME_NAME_LIBRARIES = [
    *["jinja2", "matplotlib", "numpy", "polars", "scipy", "spacy", "stanza", "thinc", "torch"],
    "transformers",
]
_LIBRARIES = {  # those that results depend on, by the name that is imported
    **{name: name for name in _SAME_NAME_LIBRARIES},
    "sklearn": "scikit-learn",
}
_get_file_state = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")
_GROUP_FILE_COUNT = 1000


def compute_code_fingerprint(file: Path) -> str:
    """Return a digest of the code of `file` and of the project modules that it imports.

    It includes the versions of the libraries that they import, but no comment or docstring.
    """
    sources = [_parse_source(source) for source in _find_sources(file)]
    libraries = {library for source in sources for library in source.libraries}
    return compute_digest(
        [
            *sorted(source.code_digest for source in sources),
            *sorted(map(_format_version, libraries)),
        ]
    )


def compute_listing_fingerprint(path: Path) -> str:
    """Return a digest of the names, sizes and times of the files under `path`, reading none.

    The change time catches a file replaced by one of the same size and date.
    """
    root, directories = (
        (path.parent, [("", [path.name])]) if path.is_file() else (path, list_directories(path))
    )
    return compute_digest(
        _compute_group_digest(root, prefix, names[start : start + _GROUP_FILE_COUNT])
        for prefix, names in directories
        for start in range(0, len(names), _GROUP_FILE_COUNT)
    )


def _compute_group_digest(root: Path, prefix: str, names: list[str]) -> str:
    directory = root / prefix
    try:
        states = [_get_file_state(_stat_file(f"{directory}/{name}")) for name in names]
    except OSError as error:
        raise ImpliedError(f"{error.filename}: {error.strerror}.") from error
    encoded = marshal.dumps(states, 2)  # this version of its format depends on the values alone
    return hashlib.sha256(os.fsencode(prefix + "\0".join(names)) + encoded).hexdigest()


def _stat_file(path: str) -> os.stat_result:
    """Stat the link itself if its target is inaccessible. The reading job reports it."""
    try:
        return os.stat(path)  # noqa: PTH116
    except OSError:
        return os.lstat(path)


class _Source(NamedTuple):
    code_digest: str
    modules: set[Path]  # the project's files that it imports
    libraries: set[str]


def _find_sources(file: Path) -> set[Path]:
    visited, pending = {file}, [file]
    while pending:
        new_modules = _parse_source(pending.pop()).modules - visited
        visited |= new_modules
        pending += new_modules
    return visited


@cache
def _parse_source(file: Path) -> _Source:
    tree = ast.parse(file.read_bytes(), file)
    imports = []  # (relative level, dotted name); a lazy import has the same node types
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                imports += [(0, alias.name) for alias in node.names]
            case ast.ImportFrom():
                prefix = f"{node.module}." if node.module else ""
                imports += [(node.level, prefix + alias.name) for alias in node.names]
            case ast.Module() | ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                if ast.get_docstring(node) is not None:
                    del node.body[0]
    modules = {module for level, name in imports if (module := _resolve_import(file, level, name))}
    libraries = {name.partition(".")[0] for level, name in imports if not level}
    if "pkgutil" in libraries:  # it may import any module of the packages that it imports
        packages = [module.parent for module in modules if module.name == "__init__.py"]
        modules |= {module for package in packages for module in package.glob("*.py")}
    return _Source(compute_digest([ast.dump(tree)]), modules, libraries & _LIBRARIES.keys())


def _resolve_import(importer: Path, level: int, name: str) -> Path | None:
    """Return the project file that defines or re-exports `name`, or None for a library."""
    parts = name.split(".")
    if not level and parts.pop(0) != "implied":
        return None
    package = importer.absolute().parents[level - 1] if level else _PACKAGE
    path = package.joinpath(*parts)
    candidates = (
        file
        for base in (path, path.parent)  # the last part is a module, or a name in one
        for file in (base / "__init__.py", base.with_name(f"{base.name}.py"))
    )
    return next(filter(Path.is_file, candidates), None)


@cache
def _format_version(name: str) -> str:
    return f"{name} {version(_LIBRARIES[name])}"
