"""Select the parser for a model: by default, the one that it was trained with."""

import re
from pathlib import Path

from implied.api.arguments import check_choice, make_argument_error
from implied.download.cache import DEFAULT_CHANNEL
from implied.download.sources import PACKAGE_OF
from implied.download.stanza_models import compute_checksums, fetch_stanza_models
from implied.errors import ImpliedError
from implied.models.storage.card import DEFAULT_PARSER_MODELS, Card, get_training_parser
from implied.syntax.parsing.parsers import ParserChoice


def select_parser(
    card: Card, parser: str | None, parser_model: str | None, stanza_models: str | None
) -> tuple[str, str]:
    """Validate `parser` and `parser_model`, and take from `card` whichever is None."""
    training_parser, training_model = get_training_parser(card)
    parser = training_parser if parser is None else parser
    check_choice("parser", parser, list(DEFAULT_PARSER_MODELS))
    if parser_model is None and parser == training_parser:
        parser_model = training_model
        if card.get("local_stanza_models") and not stanza_models:
            raise ImpliedError(
                "The model was trained with a local directory of Stanza's models. Set "
                "`stanza_models` to it, or set `parser_model` to use a downloaded package."
            )
    parser_model = DEFAULT_PARSER_MODELS[parser] if parser_model is None else parser_model
    if parser == "spacy":
        spacy_models = [name for name in PACKAGE_OF if name.startswith("en_core_web_")]
        check_choice("parser_model", parser_model, spacy_models)
    elif not (isinstance(parser_model, str) and re.fullmatch(r"[\w-]+", parser_model)):
        raise make_argument_error("parser_model", parser_model, "the name of a Stanza package")
    return parser, parser_model


def locate_parser(
    parser: str, parser_model: str, stanza_models: str | None, cache: Path, gpu: bool
) -> ParserChoice:
    """Return the parser under the workflow's store key. For Stanza, that needs its download."""
    settings = {"cache": str(cache), "channel": DEFAULT_CHANNEL}
    if parser == "spacy":
        package = PACKAGE_OF[parser_model]
        settings["spacy_model"] = parser_model
        models = [f"{package.name} {package.sha256}"]
    else:
        settings |= {"stanza_package": parser_model, "stanza_models": stanza_models or ""}
        checksums = compute_checksums(parser_model, fetch_stanza_models(settings))
        models = [f"stanza-{parser_model} {checksum}" for checksum in checksums]
    return ParserChoice(parser, models[0], settings, True, False, gpu, tuple(models[1:]))
