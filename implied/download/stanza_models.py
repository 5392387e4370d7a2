"""Fetch Stanza's English models into the cache, and verify them."""

import hashlib
import json
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

# Importing Stanza takes seconds, which a run with a verified cache need not spend.
lazy from huggingface_hub import constants as hub_constants
lazy from stanza.models.common import bert_embedding
lazy from stanza.resources import common, default_packages

from implied.download.cache import fill_directory
from implied.download.retrying import make_retry_policy
from implied.download.verification import ChecksumError
from implied.errors import ImpliedError
from implied.files.hashing import compute_content_fingerprint, compute_digest, compute_file_digest
lazy from implied.download.fetching import download_file

PROCESSORS = "tokenize,pos,lemma,depparse,ner"  # Stanza adds mwt where the tokenizer needs it


def fetch_stanza_models(settings: dict[str, str]) -> Path:
    """Return `stanza_models` if it is set, else the cache directory, downloaded if needed."""
    if settings["stanza_models"]:
        return Path(settings["stanza_models"])
    package = settings["stanza_package"]
    return fill_directory(
        Path(settings["cache"], f"stanza-{version('stanza')}-{package}"),
        partial(_download_package, package),
        partial(_is_package_intact, package),
    )


def compute_checksums(package: str, directory: Path) -> tuple[str, str]:
    """Return the checksum of the files that `package` loads, and version 0.1.0's checksum.

    The latter covers the whole index and every English model; its parse store is keyed on it.
    """
    index = _read_index(directory)
    if index is None or not (directory / "en").is_dir():
        raise ImpliedError(
            f"`stanza_models`: {directory} needs resources.json and en/, from stanza.download."
        )
    paths = {model: _get_model_path(directory, *model) for model in _list_models(index, package)}
    digests = ((model, compute_file_digest(path)) for model, path in paths.items() if path.exists())
    former_paths = [directory / "resources.json", directory / "en"]
    return compute_digest(digests), compute_digest(map(compute_content_fingerprint, former_paths))


def download_transformer(package: str, directory: Path) -> None:
    """Fetch the transformer that `package` needs, if any, as default_accurate does.

    Stanza reads it by name from the Hugging Face cache, and stanza.download does not fetch it.
    """
    name = default_packages.TRANSFORMERS["en"]
    suffix = f"_{default_packages.TRANSFORMER_NICKNAMES[name]}"
    if not any(suffix in model for _, model in _list_models(_read_index(directory), package)):
        return
    try:
        try:
            bert_embedding.load_bert(name, local_files_only=True)
        except OSError:
            print(f"Downloading {name}, which Stanza's '{package}' needs.", file=sys.stderr)
            make_retry_policy(OSError)(bert_embedding.load_bert, name)
    except Exception as error:  # the hub's client and Transformers raise many exception types
        raise ImpliedError(
            f"`stanza_package`: '{package}' needs the transformer {name}, which could not be "
            f"loaded: {error}\nCheck the connection to huggingface.co, set HF_HOME to a Hugging "
            "Face cache that has it, or set stanza_package=default."
        ) from error


def _read_index(directory: Path) -> Any:
    """Return the content of resources.json, or None if it is missing or malformed."""
    try:
        return json.loads((directory / "resources.json").read_bytes())
    except FileNotFoundError, ValueError:
        return None


def _list_models(index: Any, package: str) -> list[tuple[str, str]]:
    """Return the (processor, model name) pairs that `package` loads, with their dependencies."""
    if "en" not in index:  # Stanza then loads each processor's default.pt
        return [(processor, "default") for processor in [*PROCESSORS.split(","), "mwt"]]
    with common.logging_level_context("ERROR", None):
        *_, processors = common.process_pipeline_parameters("en", None, package, PROCESSORS)
        specifications = common.maintain_processor_list(index, "en", None, processors)
        specifications = common.add_dependencies(index, "en", specifications)
    return sorted({(p, model) for p, model in common.flatten_processor_list(specifications)})


def _get_model_path(directory: Path, processor: str, model: str) -> Path:
    return directory / "en" / processor / f"{model}.pt"


def _is_model_intact(directory: Path, index: Any, processor: str, model: str) -> bool:
    path, entry = _get_model_path(directory, processor, model), index["en"][processor][model]
    if not path.exists():
        return False
    with path.open("rb") as stream:
        md5 = hashlib.file_digest(stream, partial(hashlib.md5, usedforsecurity=False)).hexdigest()
    return md5 in (entry["md5"], entry.get("alternate_md5"))


def _is_package_intact(package: str, directory: Path) -> bool:
    index = _read_index(directory) or {}
    models = _list_models(index, package) if "en" in index else []
    return bool(models) and all(_is_model_intact(directory, index, *model) for model in models)


def _download_package(package: str, directory: Path) -> None:
    print(f"Downloading Stanza's English package '{package}'.", file=sys.stderr)
    try:
        make_retry_policy(OSError, ChecksumError)(_download_models, package, directory)
    except (OSError, ChecksumError, ValueError, KeyError) as error:
        raise ImpliedError(
            f"Could not download Stanza's English package '{package}': "
            f"{error}\nThe ways out:\n"
            "- check the connection to GitHub and huggingface.co, and run again;\n"
            f"- elsewhere, run stanza.download('en', 'models', '{package}', '{PROCESSORS}'), copy "
            "that directory here, and set `stanza_models` to it;\n"
            "- point STANZA_RESOURCES_URL and STANZA_MODEL_URL at a mirror;\n"
            "- set parser=spacy."
        ) from error


def _download_models(package: str, directory: Path) -> None:
    """Download what is missing or damaged. stanza.download would keep a second copy in HF_HOME."""
    index_path, index_version = directory / "resources.json", common.DEFAULT_RESOURCES_VERSION
    if "en" not in (_read_index(directory) or {}):
        with common.logging_level_context("ERROR", None):
            common.download_resources_json(str(directory), common.DEFAULT_RESOURCES_URL)
    index = json.loads(index_path.read_bytes())
    models = _list_models(index, package)
    if missing := set(PROCESSORS.split(",")) - {processor for processor, _ in models}:
        index_path.unlink()
        raise ValueError(f"the index lists no {', '.join(sorted(missing))} model for it")
    url_template = common.expand_model_url(index, common.DEFAULT_MODEL_URL)
    url_template = url_template.replace("https://huggingface.co", hub_constants.ENDPOINT)
    for processor, model in models:
        if not _is_model_intact(directory, index, processor, model):
            name = f"{processor}/{model}.pt"
            url = url_template.format(resources_version=index_version, lang="en", filename=name)
            download_file(url, _get_model_path(directory, processor, model))
            if not _is_model_intact(directory, index, processor, model):
                index_path.unlink()  # it may predate the published models
                raise ChecksumError(f"the MD5 of {name} differs from the one in resources.json")
