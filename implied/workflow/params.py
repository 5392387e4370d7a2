"""Build a rule's params and resources."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from implied.errors import ImpliedError
from implied.files.hashing import compute_digest
from implied.workflow.fingerprints import compute_code_fingerprint, compute_listing_fingerprint
from implied.workflow.inputs import list_user_paths, select_encodings
from implied.workflow.settings import Settings, to_list

# A run without `feature_sets` starts without importing Polars.
lazy from implied.features.sets import find_feature, get_feature_file, list_required_features

_FILE_KEYS = ("corpus", "nomlex", "pairs", "documents")


def build_params(
    settings: Settings, script_directory: Path, script: str, /, *keys: str, **values: Any
) -> Callable[[object], Settings]:
    """Return a function of the wildcards that gives a rule's params as one dict of plain values.

    That is the only kind of param whose every change Snakemake detects. The dict holds the config
    `keys`, the `encodings` of the files that they name, `values` (a callable one is applied to
    the wildcards), and the fingerprint of the script's code.
    """
    params = {key: settings[key] for key in keys}
    if sources := [source for key in keys if key in _FILE_KEYS for source in to_list(params[key])]:
        params["encodings"] = select_encodings(sources, settings["encodings"])
    return lambda wildcards: {
        **params,
        **{name: value(wildcards) if callable(value) else value for name, value in values.items()},
        "code": compute_code_fingerprint(script_directory / f"{script}.py"),
    }


def double_on_retry(initial: int) -> Callable[[object, int], int]:
    """Return a resource callable that evaluates to `initial * 2 ** (attempt - 1)`."""
    return lambda wildcards, attempt: int(initial * 2 ** (attempt - 1))


@cache
def fingerprint_sources(*sources: str | None) -> str | None:
    """Fingerprint the file listings of the local `sources`. Return None if none is local."""
    try:
        paths = list_user_paths(sources)
        return compute_digest(map(compute_listing_fingerprint, paths)) if paths else None
    except (OSError, ImpliedError) as error:  # the job reports it, without a traceback
        return str(error)


def fingerprint_features(feature_sets: dict[str, list[str]]) -> dict[str, str]:
    """Check that each feature exists, and fingerprint the code of the user's own."""
    names = sorted(list_required_features(feature_sets)) if feature_sets else []
    for name in names:
        find_feature(name)
    files = {name: get_feature_file(name) for name in names}
    return {name: compute_code_fingerprint(file) for name, file in files.items() if file}


def format_sources(sources: Iterable[str | None], separator: str = ", ") -> str:
    """Join `sources` for a result that may be shared: an absolute path is reduced to its name."""
    names = filter(None, sources)
    return separator.join(Path(name).name if Path(name).is_absolute() else name for name in names)
