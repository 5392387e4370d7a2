"""Fine-tune a model's checker on a user's labelled responses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from implied.api.pairs import check_passage
from implied.api.scoring import Resources
from implied.datasets.responses import Response
from implied.errors import ImpliedError
from implied.models.checker.config import CheckerConfig
from implied.models.checker.estimator import Checker, TrainingSet
from implied.models.encoder.outputs import StoredModel
from implied.models.storage.card import CHECKER, CHECKER_MODEL, Card
from implied.models.storage.model import Model
from implied.models.storage.pretrained_paths import locate_pretrained_model

_EPOCHS = 3
_LEARNING_RATE = 4e-4


def fine_tune_checker(
    model: Model,
    responses: Sequence[Response],
    resources: Resources,
    store: Path,
    seed: int = 0,
    gpu: bool = False,
    pretrained: Card | None = None,
) -> Model:
    """Return a copy of `model` whose checker is trained further on `responses`.

    With `pretrained`, the card entry of another NLI model, the checker starts from that instead.
    """
    supported_count = sum(bool(response.supported) for response in responses)
    if supported_count in (0, len(responses)):
        raise ImpliedError(
            f"Training needs both supported and unsupported responses, but {supported_count} of "
            f"{len(responses)} are supported."
        )
    for response in responses:
        for name in ("text", "hypothesis"):
            check_passage(name, getattr(response, name), f"Response {response.id}: ")
    pretrained = pretrained or model.card.get(CHECKER_MODEL)
    if pretrained is None:
        raise ImpliedError("`model` has no checker to fine-tune. Unset it, or set `checker_model`.")
    is_continued = pretrained["sha256"] == model.card.get(CHECKER_MODEL, {}).get("sha256")
    start: Checker = model.get_estimator(CHECKER) if is_continued else Checker(CheckerConfig())
    config = start.config._replace(epochs=_EPOCHS, learning_rate=_LEARNING_RATE, seed=seed)
    directory = locate_pretrained_model(
        {CHECKER_MODEL: pretrained}, CHECKER_MODEL, resources.cache, resources.checker_model
    )
    nli_model = StoredModel(pretrained["name"], pretrained["sha256"], directory, gpu)
    checker = replace(start, config=config).fit(
        [TrainingSet(responses)], nli_model, store / "outputs"
    )
    sources = model.card.get("checker_trained_on", []) if is_continued else []
    source = {"data": "the user's responses", "responses": len(responses)}
    return model.add_estimator(
        CHECKER, checker, checker_model=pretrained, checker_trained_on=[*sources, source]
    )
