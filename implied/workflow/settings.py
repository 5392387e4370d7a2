"""Check the configuration before any job starts."""

from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from implied.datasets.registry import list_datasets
from implied.download.cache import get_default_cache
from implied.download.hub import SIZES, is_hub_name
from implied.errors import ImpliedError
from implied.files.text import UTF_8, get_codec
from implied.workflow.protection import check_path_overlap

type Settings = dict[str, Any]

FOLDS = "folds"  # in `train_on`: the data set's own other folds
INPUT_KEYS = frozendict(predict="pairs", discover="documents")  # by target

_DATASETS = [dataset for dataset in list_datasets().values() if dataset.read_pairs]
_DOWNLOAD_NAMES = [dataset.download_name for dataset in _DATASETS if dataset.download_name]
_EXAMPLE_NAMES = [dataset.example_name for dataset in _DATASETS if dataset.example_name]
_RESPONSE_NAMES = [
    name
    for dataset in list_datasets().values()
    if dataset.read_responses
    for name in (dataset.name, *dataset.packages)
]
# The keys that take paths, with the names that each also accepts.
_PATH_KEYS = {
    "corpus": ["reuters21578", "none"],
    "dataset": [*_DOWNLOAD_NAMES, *_EXAMPLE_NAMES],
    "train_on": [FOLDS, *_DOWNLOAD_NAMES],
    "nomlex": ["nomlex-plus"],
    "labels": [],
    "train_labels": [],
    "stanza_models": [],
    "model": [],
    "pairs": [],
    "documents": [],
    "checker_model": [],
    "responses": [*_DOWNLOAD_NAMES, *_RESPONSE_NAMES],
}
_LIST_KEYS = ("corpus", "dataset", "train_on", "labels", "train_labels", "documents", "responses")
_EXAMPLES = {"pairs": "pairs.tsv", "documents": "documents.jsonl"}


def validate_settings(config: Settings, root: Path) -> Settings:
    """Return `config` with absolute input paths, `encodings` and `examples` (the unset inputs).

    `root` holds the Snakefile.
    """
    schema = yaml.safe_load((root / "workflow/schemas/config.schema.yaml").read_text())
    properties = schema["properties"]
    settings = {key: _coerce_value(value, properties.get(key, {})) for key, value in config.items()}
    _check_schema(settings, schema)
    settings["results"] = str(Path(settings["results"]).expanduser())
    settings["cache"] = str(Path(settings["cache"] or get_default_cache()).expanduser().resolve())
    user_paths = [("cache", Path(settings["cache"]))]

    def resolve_source(key: str, source: str) -> str:
        if source in _PATH_KEYS.get(key, []):
            return str(root / "resources" / source) if source in _EXAMPLE_NAMES else source
        path = Path(source).expanduser().resolve()
        if not path.exists():
            raise ImpliedError(
                f"`{key}`: {path} does not exist. Give {_describe_key(schema, key)}."
            )
        user_paths.append((key, path))
        return str(path)

    for key in filter(settings.get, _PATH_KEYS):
        sources = list(
            dict.fromkeys(resolve_source(key, source) for source in to_list(settings[key]))
        )
        settings[key] = sources if key in _LIST_KEYS else sources[0]
    settings["encodings"] = _resolve_encodings(settings["encoding"], user_paths, root)
    settings["examples"] = [key for key in _EXAMPLES if not settings[key]]
    for key, name in _EXAMPLES.items():
        example = str(root / "resources/examples" / name)
        settings[key] = settings[key] or ([example] if key in _LIST_KEYS else example)
    if "none" in settings["corpus"] and len(settings["corpus"]) > 1:
        raise ImpliedError("`corpus`: none cannot be one of a list.")
    if settings["recognizer"] == "neural" and not settings["encoder"]:
        raise ImpliedError("recognizer=neural needs an `encoder`.")
    if settings["nli_model"] and not settings["encoder"]:
        raise ImpliedError("`nli_model` needs an `encoder`. Set both, or neither.")
    for key in ("encoder", "nli_model") if settings["encoder"] else ():
        name = settings[key] or settings["encoder"]
        settings[key] = SIZES.get(name, name) if is_hub_name(name) else resolve_source(key, name)
    check_path_overlap(Path(settings["results"]).resolve(), user_paths)
    return settings


def to_list(value: str | list[str]) -> list[str]:
    """Wrap a single source in a list."""
    return value if isinstance(value, list) else [value]


def _resolve_encodings(
    setting: str | dict[str, str], inputs: list[tuple[str, Path]], root: Path
) -> dict[str, str]:
    """Map each user path to its encoding. The setting never applies to shipped files."""
    by_key = setting if isinstance(setting, dict) else dict.fromkeys(_PATH_KEYS, setting)
    for encoding in by_key.values():
        get_codec(encoding)
    shipped = (root / "resources").resolve()
    user_paths = ((key, path) for key, path in inputs if not path.is_relative_to(shipped))
    return {str(path): by_key.get(key, UTF_8) for key, path in user_paths}


def _coerce_value(value: object, schema: Settings) -> Any:
    """Undo Snakemake's guesses about `--config`: a directory named 2024, or "false" as text."""
    types = schema.get("type", "")
    if "null" in types and isinstance(value, str) and value.lower() in {"null", "none"}:
        return None
    if value is None and "null" not in types and "none" in schema.get("description", ""):
        return "none"
    if "string" in types and type(value) is int:
        return str(value)
    if "boolean" in types and isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower(), value)
    if ("integer" in types or "number" in types) and isinstance(value, str):
        with suppress(ValueError):  # YAML takes 1e-3 for text
            value = float(value)
    if "integer" in types and isinstance(value, float) and value.is_integer():
        return int(value)
    return {} if types == "object" and value is None else value


def _check_schema(settings: Settings, schema: Settings) -> None:
    valid_keys = list(schema["properties"])
    for key in settings:
        if key not in valid_keys:
            matches = get_close_matches(str(key).lower(), valid_keys, n=1)
            advice = (
                f"Did you mean `{matches[0]}`?"
                if matches
                else f"The keys are {', '.join(valid_keys)}."
            )
            raise ImpliedError(f"`{key}` is not a config key. {advice}")
    for error in Draft202012Validator(schema).iter_errors(settings):
        key = str(error.path[0])
        raise ImpliedError(
            f"`{key}` is {settings[key]!r}. It must be {_describe_key(schema, key)}."
        )


def _describe_key(schema: Settings, key: str) -> str:
    description: str = schema["properties"][key]["description"]
    return description.replace("$datasets", ", ".join(_PATH_KEYS["dataset"]))
