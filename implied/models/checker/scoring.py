"""Score claims with the checker's network, through the output store."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
lazy import torch

from implied.datasets.documents import hash_text
from implied.files.hashing import compute_digest
from implied.models.checker.claims import ClaimBuilder
from implied.models.checker.requests import Request
from implied.models.encoder.outputs import StoredModel
from implied.models.estimator import Arrays
lazy from implied.models.checker.network import CheckerNetwork, encode_requests
lazy from implied.models.encoder.adapters import merge_trained_weights
lazy from implied.models.encoder.pretrained import PretrainedModel, load_tokenizer

_VECTOR = pl.List(pl.Float32)
_LOGITS = pl.Schema(
    {
        "key": pl.UInt64(),
        "sentence": pl.Float32(),
        **dict.fromkeys(["words", "contradiction", "relations"], _VECTOR),
    }
)


class ClaimLogits(NamedTuple):
    """The network's `Logits` for one claim."""

    sentence: float
    words: NDArray[np.float64]
    contradiction: NDArray[np.float64]
    relations: NDArray[np.float64]

    @property
    def unsupported(self) -> float:
        """The mean of the sentence head and the highest word, which both learn the label."""
        return float(self.sentence + self.words.max()) / 2


class ClaimScorer:
    """Runs `nli_model` with the trained `weights`. It is loaded only for claims not yet stored."""

    def __init__(self, nli_model: StoredModel, weights: Arrays, evidence_tokens: int) -> None:
        self._nli_model, self._weights = nli_model, weights
        self.builder = ClaimBuilder(*load_tokenizer(nli_model.directory), evidence_tokens)
        self.computed_count = 0

    def score_requests(self, requests: Sequence[Request], store_root: Path) -> list[ClaimLogits]:
        """Return the logits of each of `requests`."""
        keys = [hash_text(repr((*request[:3], list(request.relations)))) for request in requests]
        by_key = dict(zip(keys, requests, strict=True))
        table = pl.DataFrame(
            {"key": list(by_key), "text": [request.evidence for request in by_key.values()]},
            {"key": pl.UInt64, "text": pl.String},
        )
        outputs, computed_count = self._nli_model.get_outputs(
            "checker",
            _LOGITS,
            table,
            store_root,
            lambda: lambda batch: self._compute_logits([by_key[key] for key in batch["key"]]),
            weights=self._weights_digest,
        )
        self.computed_count += computed_count
        logits = {
            key: ClaimLogits(sentence, *map(np.array, vectors))
            for key, sentence, *vectors in outputs.iter_rows()
        }
        return [logits[key] for key in keys]

    def _compute_logits(self, requests: list[Request]) -> pl.DataFrame:
        pretrained, network = self._network
        encoded = encode_requests(requests, pretrained.tokenizer, pretrained.max_length)
        rows = {}
        for batch, length in pretrained.make_batches([request.inputs for request in encoded]):
            with torch.inference_mode():
                logits = network([encoded[index] for index in batch], length)
            values = zip(batch, *(tensor.tolist() for tensor in logits), strict=True)
            for index, sentence, words, kinds, relations in values:
                count, relation_count = encoded[index].word_count, len(encoded[index].relations)
                rows[index] = sentence, words[:count], kinds[:count], relations[:relation_count]
        schema = dict(list(_LOGITS.items())[1:])
        return pl.DataFrame([rows[index] for index in sorted(rows)], schema, orient="row")

    @cached_property
    def _weights_digest(self) -> str:
        return compute_digest(
            (name, x.tobytes().hex()) for name, x in sorted(self._weights.items())
        )

    @cached_property
    def _network(self) -> tuple[PretrainedModel, CheckerNetwork]:
        pretrained = PretrainedModel(
            self._nli_model.directory, self._nli_model.gpu, for_inference=False
        )
        network = CheckerNetwork(pretrained.model)
        merge_trained_weights(network, {k: torch.tensor(x) for k, x in self._weights.items()})
        pretrained.prepare_inference()
        return pretrained, network
