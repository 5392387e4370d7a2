"""Discover the declared data sets, and find the one that a name or a path refers to."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from implied.datasets import benchmarks, marked
from implied.datasets.declaration import Dataset
from implied.datasets.records import read_first_byte, read_json_objects
from implied.download.cache import DEFAULT_CHANNEL, fetch_resource
from implied.download.sources import PACKAGE_OF, Package
from implied.errors import ImpliedError
from implied.files.columns import normalize_column_name
from implied.files.text import UTF_8


@cache
def list_datasets() -> Mapping[str, Dataset]:
    """Return the table format, then the `DATASET` of each module of `benchmarks`, by name."""
    names = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    modules = [marked, *(import_module(f"{benchmarks.__name__}.{name}") for name in names)]
    return frozendict({module.DATASET.name: module.DATASET for module in modules})


def get_dataset(name: str) -> Dataset:
    """Return the declaration with this `name`, which the workflow passes as `layout`."""
    return list_datasets()[name]


def list_packages() -> dict[str, Package]:
    """Return the package of every download name, the data sets' included."""
    datasets = list_datasets().values()
    return PACKAGE_OF | {name: p for dataset in datasets for name, p in dataset.packages.items()}


def locate_source(source: str, cache: Path | str, channel: str = DEFAULT_CHANNEL) -> Path:
    """Return `source` as a path, or, if it is a download name, fetch it into `cache`."""
    package = list_packages().get(source)
    return fetch_resource(source, Path(cache), channel, package) if package else Path(source)


def find_named_dataset(name: str) -> Dataset | None:
    """Return the data set that has `name` as its download name, or as that of one of its files."""
    datasets = list_datasets().values()
    return next((d for d in datasets if name == d.download_name or name in d.packages), None)


def match_dataset(path: Path, encoding: str = UTF_8) -> Dataset | None:
    """Identify the format of `path`. Return None for JSON whose first record matches none."""
    datasets = list_datasets().values()
    if dataset := next((d for d in datasets if d.matches_path(path)), None):
        return dataset
    if read_first_byte(path) in (b"{", b"["):
        for _, record in read_json_objects(path, encoding):
            fields = set(map(normalize_column_name, record))
            matches = (d for d in datasets if d.record_fields and fields >= set(d.record_fields))
            return next(matches, None)
    return marked.DATASET


def detect_dataset(path: Path, encoding: str = UTF_8) -> Dataset:
    """Like `match_dataset`, but raise an error unless the format has pairs with instances."""
    dataset = match_dataset(path, encoding)
    if dataset is None:
        formats = ", ".join(
            f"{d.title} (with `{d.record_fields[0]}`)"
            for d in list_datasets().values()
            if d.read_pairs and d.record_fields
        )
        raise ImpliedError(f"{path} is JSON, but its first record is none of these: {formats}.")
    if not dataset.read_pairs:
        raise ImpliedError(f"{path} is {dataset.title}, which has no labelled instances.")
    return dataset


def find_dataset(source: str, encoding: str = UTF_8) -> Dataset:
    """Return the data set of `source`, which is a download name or a path. Download nothing."""
    return find_named_dataset(source) or detect_dataset(Path(source), encoding)
