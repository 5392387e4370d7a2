"""The checker, as an estimator on labelled responses."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, Self

import numpy as np
lazy import torch

from implied.datasets.responses import Response
from implied.errors import ImpliedError
from implied.files.hashing import compute_digest
from implied.models.checker.calibration import Calibration
from implied.models.checker.claims import Claim, label_claims
from implied.models.checker.config import CheckerConfig
from implied.models.checker.requests import Example
from implied.models.checker.scoring import ClaimScorer
from implied.models.encoder.outputs import StoredModel
from implied.models.estimator import Arrays, Estimator, Floats
from implied.models.storage.card import Card
lazy from implied.models.checker.network import CheckerNetwork, encode_requests
lazy from implied.models.checker.training import train_network
lazy from implied.models.encoder.adapters import add_adapter, get_trainable_weights
lazy from implied.models.encoder.pretrained import PretrainedModel

_MIN_CALIBRATION_COUNT = 20  # responses of each class


def get_partition(text: str) -> Literal["test", "calibration", "training"]:
    """Assign a Text by the hash of its start: 20% to test, and 20% of the rest to calibration.

    Case, spacing and punctuation are ignored, so a Text has one partition in every data set.
    """
    key = re.sub(r"\W+", "", text.lower())[:200]
    value = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8])
    return "test" if value % 5 == 0 else "calibration" if value // 5 % 5 == 0 else "training"


class TrainingSet(NamedTuple):
    """Responses to train on, and how to weight them."""

    responses: Sequence[Response]
    supported_rate: float = 1  # the expected number of times that each such claim is drawn
    unsupported_rate: float = 1
    calibration_weight: float = 1  # of the whole set in the calibration; 0 leaves it out
    # The fraction of unsupported responses to calibrate for. None keeps the set's own.
    calibration_prior: float | None = None


@dataclass(frozen=True)
class Checker(Estimator):
    """An adapter and heads for an NLI model. It is immutable: `fit` returns a fitted copy.

    Each `store_root` is the root of the output store.
    """

    config: CheckerConfig = field(default_factory=CheckerConfig)
    weights: Arrays = field(default_factory=dict, repr=False)
    calibration: Calibration = field(default_factory=Calibration)

    def make_scorer(self, nli_model: StoredModel) -> ClaimScorer:
        """Return a scorer, which keeps the network loaded between calls."""
        return ClaimScorer(nli_model, self.weights, self.config.evidence_tokens)

    def fit(
        self, training_sets: Sequence[TrainingSet], nli_model: StoredModel, store_root: Path
    ) -> Self:
        """Continue from the present weights, and calibrate on the Texts of that partition.

        With too few responses there, they are trained on, and the calibration stays as it is.
        An interrupted call resumes from its checkpoint under `store_root`.
        """
        held_out = [
            data._replace(responses=[r for r in data.responses if _is_for_calibration(r)])
            for data in training_sets
            if data.calibration_weight
        ]
        labels = [response.supported for data in held_out for response in data.responses]
        calibrates = min(labels.count(True), labels.count(False)) >= _MIN_CALIBRATION_COUNT
        scorer, random, examples = self.make_scorer(nli_model), Random(self.config.seed), []
        for data in training_sets:
            responses = [r for r in data.responses if not (calibrates and _is_for_calibration(r))]
            for example in _build_examples(responses, scorer, store_root):
                rate = data.unsupported_rate if example.sentence == 1 else data.supported_rate
                examples += [example] * (int(rate) + (random.random() < rate % 1))
        if not examples:
            raise ImpliedError(
                "No labelled `hypothesis` has a word, so there is nothing to train on."
            )
        fitted = replace(self, weights=self._train_weights(examples, nli_model, store_root))
        return fitted.calibrate(held_out, nli_model, store_root) if calibrates else fitted

    def calibrate(
        self, held_out: Sequence[TrainingSet], nli_model: StoredModel, store_root: Path
    ) -> Self:
        """Return a copy whose calibration is fitted on responses that it was not trained on."""
        scorer = self.make_scorer(nli_model)
        logits, labels, weights = [], [], []
        for data in held_out:
            scored = zip(data.responses, _score(data.responses, scorer, store_root), strict=True)
            items = [(bool(response.supported), claims) for response, claims in scored if claims]
            for label, claims in items:
                fraction = sum(other == label for other, _ in items) / len(items)
                prior = data.calibration_prior
                target = fraction if prior is None else 1 - prior if label else prior
                logits.append(claims)
                labels.append(label)
                weights.append(data.calibration_weight * target / fraction / len(items))
        normalized = np.array(weights) / np.mean(weights)
        return replace(self, calibration=Calibration.fit(logits, labels, normalized.tolist()))

    def predict_proba(
        self, responses: Sequence[Response], nli_model: StoredModel, store_root: Path
    ) -> Floats:
        """Return the probability that each response is supported; NaN if it has no word."""
        logits = _score(responses, self.make_scorer(nli_model), store_root)
        return np.array(
            [min(self.calibration.compute_probabilities(row), default=np.nan) for row in logits]
        )

    def serialize(self) -> tuple[Arrays, Card]:
        entry = {"config": self.config._asdict(), "calibration": self.calibration._asdict()}
        return self.weights, entry

    @classmethod
    def deserialize(cls, arrays: Arrays, entry: Card) -> Self:
        return cls(CheckerConfig(**entry["config"]), arrays, Calibration(**entry["calibration"]))

    def _train_weights(
        self, examples: list[Example], nli_model: StoredModel, store_root: Path
    ) -> Arrays:
        config = self.config
        pretrained = PretrainedModel(nli_model.directory, nli_model.gpu, for_inference=False)
        model = pretrained.model.requires_grad_(False)
        add_adapter(model.base_model, config.rank, config.seed, config.frozen_fraction)
        model.classifier.requires_grad_(True)
        network = CheckerNetwork(model)
        network.load_state_dict({k: torch.tensor(x) for k, x in self.weights.items()}, strict=False)
        requests = [example.request for example in examples]
        encoded = encode_requests(requests, pretrained.tokenizer, pretrained.max_length)
        start = [values.tobytes().hex() for values in self.weights.values()]
        name = compute_digest([nli_model.sha256, config, *start, *examples])
        checkpoint = store_root / "checkpoints" / f"{name}.pt"
        train_network(network, examples, encoded, config, checkpoint)
        return {name: tensor.numpy() for name, tensor in get_trainable_weights(network).items()}


def _is_for_calibration(response: Response) -> bool:
    return get_partition(response.text) == "calibration"


def _build_claims(response: Response, scorer: ClaimScorer) -> list[Claim]:
    return list(scorer.builder.build_claims(response.text, response.hypothesis, response.question))


def _score(
    responses: Sequence[Response], scorer: ClaimScorer, store_root: Path
) -> list[list[float]]:
    """Return the logit of each claim of each response."""
    claims = [_build_claims(response, scorer) for response in responses]
    requests = [claim.request for response_claims in claims for claim in response_claims]
    logits = iter(scorer.score_requests(requests, store_root))
    return [[next(logits).unsupported for _ in response_claims] for response_claims in claims]


def _build_examples(
    responses: Sequence[Response], scorer: ClaimScorer, store_root: Path
) -> list[Example]:
    """Return the distinct labelled claims.

    Of an unsupported response without spans, the claim that `scorer` rates worst is labelled.
    """
    unlocated = [r for r in responses if r.supported is False and not r.spans]
    unlocated = [r for r in unlocated if len(_build_claims(r, scorer)) > 1]
    logits = dict(zip(map(id, unlocated), _score(unlocated, scorer, store_root), strict=True))
    examples = {}
    for response in sorted(responses, key=lambda response: response.text):
        claims = _build_claims(response, scorer)
        if id(response) in logits:
            claims = [claims[np.argmax(logits[id(response)])]]
        for example in label_claims(claims, response):
            examples[repr(example.request), example.sentence == 1] = example
    return list(examples.values())
