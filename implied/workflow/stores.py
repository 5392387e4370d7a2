"""Show and prune what a working directory and the cache hold."""

from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from implied.datasets.documents import hash_text
from implied.datasets.registry import list_datasets, list_packages
from implied.errors import ImpliedError
from implied.files.parquet import read_parquet, scan_parquet
from implied.files.store import is_intact, read_description
from implied.syntax.markup import strip_markup
from implied.syntax.parsing.store import prune_parses
from implied.workflow.migration import migrate_working_directory
from implied.workflow.ownership import list_files, remove_output

_SEGMENT_PATTERN = "[0-9a-f]" * 16 + "-*.parquet"


class StoreEntry(NamedTuple):
    """One line of `implied stores`; `name` is what --remove takes."""

    name: str
    path: Path
    description: str

    @property
    def megabytes(self) -> float:
        """The total size of the files under `path`."""
        return sum(file.stat().st_size for file in self.path.rglob("*") if file.is_file()) / 1e6


def list_store_entries(directory: Path, cache: Path) -> Iterator[StoreEntry]:
    """Yield the stores and intermediate tables under `directory`, then the cached downloads."""
    for json_path in sorted(directory.glob("work/parses/*/*/parser.json")):
        parser = read_description(json_path)
        segments = list(filter(is_intact, json_path.parent.glob("*.parquet")))
        texts = (
            scan_parquet(segments).select(pl.n_unique("doc")).collect().item() if segments else 0
        )
        options = "".join(f", {name}" for name in ("entities", "presplit") if parser.get(name))
        model_name = parser.get("model", "unknown").split()[0]
        description = f"{texts:,} texts; {model_name}{options}; {_format_version(parser)}"
        yield StoreEntry(f"parses/{json_path.parent.name}", json_path.parent, description)
    for json_path in sorted(directory.glob("work/outputs/*/*/model.json")):
        model = read_description(json_path)
        use, model_name = (model.get(name, "unknown") for name in ("use", "model"))
        description = f"{use} outputs of {model_name}; {_format_version(model)}"
        yield StoreEntry(f"outputs/{json_path.parent.name}", json_path.parent, description)
    for path in _list_input_directories(directory):
        yield StoreEntry(f"{path.parent.name}/{path.name}", path, "intermediate tables")
    # Only this program's own directories: the user may keep other things in `cache`.
    patterns = (f"{d.name}-{d.version}-*/" for d in list_datasets().values() if d.checksums)
    for pattern in ("nltk_data-*/", "spacy-model-*/", "stanza-[0-9]*/", "hub-*/", *patterns):
        for path in sorted(cache.glob(pattern)):
            yield StoreEntry(f"cache/{path.name}", path, "download")


def _format_version(description: dict[str, Any]) -> str:
    if "code" in description:
        return "from release 0.1.0"
    return f"output version {description.get('output version', 'unknown')}"


def remove_stores(names: list[str], directory: Path, cache: Path) -> list[Path]:
    """Delete what runs wrote to the entries `names`. Return the user's files, which remain."""
    _check_unlocked(directory)
    paths = {entry.name: entry.path for entry in list_store_entries(directory, cache)}
    if unknown := [name for name in names if name not in paths]:
        raise ImpliedError(
            f"Unknown store name '{unknown[0]}'. Run `implied stores` to list the valid names."
        )
    with chdir(directory):
        migrate_working_directory()
    for name in set(names):
        patterns = _list_generated_patterns(name, paths[name])
        for relative_name, file in list_files(paths[name]).items():
            if any(map(Path(relative_name).full_match, patterns)):
                file.unlink()
            elif name.startswith(("corpus/", "dataset/")) and file.parent.name != ".implied":
                remove_output(file)
        for parent, _, _ in paths[name].walk(top_down=False):
            with suppress(OSError):  # not empty
                parent.rmdir()
    return sorted(file for name in set(names) for file in list_files(paths[name]).values())


def _list_generated_patterns(name: str, path: Path) -> list[str]:
    """Return the glob patterns of the entry's generated files that have no manifest."""
    if name.startswith(("parses/", "outputs/")):
        return ["parser.json", "model.json", _SEGMENT_PATTERN]
    if name.startswith("cache/hub-"):
        records = path.glob(".cache/huggingface/download/*.metadata")
        return [".cache/huggingface/**", *(record.stem for record in records)]
    if name.startswith("cache/stanza-"):
        return ["resources.json", "en/*/*.pt", "en/*.zip"]
    if not name.startswith("cache/"):
        return []
    patterns = [".lock", ".*.verified"]
    for member, package in list_packages().items():
        patterns += [member, f"{member}/**", package.members[member].archive_path]
    return list(filter(None, patterns))


def prune_stores(directory: Path) -> int:
    """Drop the parses of texts that no corpus or data set under work/ holds, and count them."""
    _check_unlocked(directory)
    shards = []
    for path in _list_input_directories(directory):
        own_shards = list(path.glob("documents/*.parquet"))
        if not own_shards:
            raise ImpliedError(
                f"{path} was not read to the end, so its parses would be lost. Finish that run, "
                f"or first remove {path.parent.name}/{path.name}."
            )
        shards += own_shards
    shards += directory.glob("work/discover/documents/*.parquet")
    used_keys = (
        scan_parquet(shards).select("doc").collect()["doc"]
        if shards
        else pl.Series(dtype=pl.UInt64)
    )
    for pairs in directory.glob("work/predict/pairs/*.parquet"):
        texts = pl.concat(read_parquet(pairs).select("text", "hypothesis")).drop_nulls().unique()
        plain_texts = [strip_markup(text, flag).text for text in texts for flag in (False, True)]
        used_keys.append(pl.Series(map(hash_text, [*texts, *plain_texts]), dtype=pl.UInt64))
    return sum(prune_parses(path, used_keys) for path in directory.glob("work/parses/*/*/"))


def _list_input_directories(directory: Path) -> list[Path]:
    """Return the directory of each corpus and data set that a run has begun to read."""
    paths = [*directory.glob("work/corpus/*/"), *directory.glob("work/dataset/*/")]
    return sorted(path for path in paths if any(path.glob("[!.]*/")))


def _check_unlocked(directory: Path) -> None:
    if any(directory.glob(".snakemake/locks/*")):
        raise ImpliedError(
            f"A run is using {directory}. Wait for it, or if it was killed, run with --unlock."
        )
