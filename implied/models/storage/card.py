"""The model card, `model.json`: what a model is and which resources it requires."""

import json
from pathlib import Path
from typing import Any

from implied.errors import ImpliedError

FORMAT = 2  # in format 1, the corpus tables hold words, and a local encoder's name is its path
CARD_NAME = "model.json"
SHIPPED = Path(__file__).parents[2] / "data/model"
RECOGNIZER = "recognizer"  # the name of the relation estimator, which every model has
CHECKER = "checker"  # the name of the estimator for whole Hypotheses
CHECKER_MODEL = "checker_model"  # the key of the pretrained model that it adapts
PRETRAINED_USES = ("encoder", "nli_model")
DEFAULT_PARSER_MODELS = frozendict(spacy="en_core_web_sm", stanza="default")

Card = dict[str, Any]

_COMMON_KEYS = ["nomlex", "columns", "weights_sha256"]
_REQUIRED_KEYS = {"paper": _COMMON_KEYS, "neural": [*_COMMON_KEYS, *PRETRAINED_USES]}


def read_card(directory: Path) -> Card:
    """Read and validate the card of the model in `directory`."""
    try:
        card = json.loads((directory / CARD_NAME).read_bytes())
        version = card["format"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ImpliedError(
            f"{directory} is not a model: it has no readable {CARD_NAME}. Name the output "
            "directory of the target `train`, such as results/model."
        ) from error
    if version not in range(1, FORMAT + 1):
        raise ImpliedError(
            f"{directory} is in model format {version}; this version of implied reads formats "
            f"1 to {FORMAT}. Upgrade it."
        )
    required_keys = _REQUIRED_KEYS.get(card.get(RECOGNIZER), ["kind"])
    if missing := [key for key in required_keys if key not in card]:
        raise ImpliedError(f"{directory / CARD_NAME} is damaged: it has no `{missing[0]}`.")
    return dict(card)


def list_estimator_entries(card: Card) -> dict[str, Card]:
    """Return each estimator's entry by name. The recogniser's is the top level of the card."""
    return {RECOGNIZER: card, **card.get("estimators", {})}


def get_weights_name(estimator_name: str) -> str:
    """Return the name of an estimator's file in the model directory."""
    return f"{'weights' if estimator_name == RECOGNIZER else estimator_name}.safetensors"


def list_model_files(card: Card) -> list[str]:
    """Return the names of the files of a model, with the card last."""
    weights_names = map(get_weights_name, list_estimator_entries(card))
    return [*weights_names, *card.get("tables", []), CARD_NAME]


def get_training_parser(card: Card) -> tuple[str, str]:
    """Return the parser, and its spaCy model or Stanza package. Format 1 has only the parser."""
    parser = card.get("parser", "spacy")
    return parser, card.get("parser_model", DEFAULT_PARSER_MODELS[parser])
