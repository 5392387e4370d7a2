"""Check config files before Snakemake reads them: it names neither the file nor the line."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

import yaml

from implied.errors import ImpliedError


def check_config_files(arguments: list[str]) -> None:
    """Raise `ImpliedError` if a --configfile in Snakemake's `arguments` is no YAML mapping."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", type=Path, default=[])
    for path in parser.parse_known_args(arguments)[0].configfile:
        if not isinstance(_load_config(path), dict):
            raise ImpliedError(f"{path} must have a key on each line, as in `shards: 8`.")


def _load_config(path: Path) -> object:
    try:
        text = path.read_text(encoding="utf-8")
        with suppress(ValueError):  # JSON may be indented with tabs, which YAML may not
            return json.loads(text)
        return yaml.safe_load(text)
    except UnicodeError as error:
        raise ImpliedError(f"{path} is not UTF-8, as a config file must be. Re-save it.") from error
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        location = f"{path}, line {mark.line + 1}" if mark else path
        raise ImpliedError(
            f"{location}: not YAML: {getattr(error, 'problem', error)}. Indent with spaces, and "
            "put a value with a colon or a backslash in single quotation marks."
        ) from error
