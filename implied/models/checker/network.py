"""The checker's network: an NLI model with a sentence head, a word head and a relation head."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from implied.errors import ImpliedError
from implied.models.checker.requests import WORD, Request

_RELATION_WIDTH = 32
_MASKED = -1e4  # a log-odds that no maximum selects
_NLI_LABELS = ("entailment", "neutral", "contradiction")


class EncodedRequest(NamedTuple):
    """A tokenized `Request`."""

    inputs: dict[str, list[int]]
    word_indices: list[int]  # for each token, its word of the claim, or -1
    word_count: int
    relations: Sequence[tuple[int, int, int]]


class Logits(NamedTuple):
    """Log-odds, with a row for each request of a batch. Padding has `_MASKED`."""

    sentence: Tensor  # that the claim is unsupported
    words: Tensor  # that each word is unsupported
    contradiction: Tensor  # that each word is contradicted, if it is unsupported
    relations: Tensor  # that each relation is unsupported


def encode_requests(
    requests: Sequence[Request], tokenizer: Any, max_length: int
) -> list[EncodedRequest]:
    """Tokenize `requests`. Only the evidence is truncated to `max_length`."""
    hypotheses = [request.nli_hypothesis for request in requests]
    batch = tokenizer(
        [request.evidence for request in requests],
        hypotheses,
        truncation="only_first",
        max_length=max_length,
    )
    names = [name for name in tokenizer.model_input_names if name in batch]
    encoded = []
    for index, (request, encoding) in enumerate(zip(requests, batch.encodings, strict=True)):
        claim_start = len(hypotheses[index]) - len(request.claim)
        starts = [claim_start + word.start() for word in re.finditer(WORD, request.claim)]
        ends = np.array([end for _, end in encoding.offsets])
        in_hypothesis = np.array([sequence == 1 for sequence in encoding.sequence_ids])
        word_indices = np.where(in_hypothesis, np.searchsorted(starts, ends) - 1, -1)
        inputs = {name: batch[name][index] for name in names}
        encoded.append(
            EncodedRequest(inputs, word_indices.tolist(), len(starts), request.relations)
        )
    return encoded


def pad_rows(rows: Sequence[Sequence[float]], value: float, width: int = 1) -> Tensor:
    """Stack `rows`, padded with `value` to the longest one and to at least `width`."""
    matrix = np.full((len(rows), max(width, *map(len, rows))), value)
    for index, row in enumerate(rows):
        matrix[index, : len(row)] = row
    return torch.from_numpy(matrix)


class CheckerNetwork(nn.Module):
    """Score a claim, its words and its relations in one pass of `nli_model`.

    Untrained, the heads add nothing, and every output follows the pretrained classifier.
    """

    def __init__(self, nli_model: Any) -> None:
        super().__init__()
        self.nli_model = nli_model
        labels = {name.lower(): index for index, name in nli_model.config.id2label.items()}
        if not labels.keys() >= set(_NLI_LABELS):
            raise ImpliedError(
                f"`checker_model` has the labels {', '.join(labels)}; expected an NLI model with "
                f"{', '.join(_NLI_LABELS)}."
            )
        self._label_order = [labels[name] for name in _NLI_LABELS]
        width, generator = nli_model.config.hidden_size, torch.Generator().manual_seed(0)
        projection = torch.randn(width, 2 * _RELATION_WIDTH, generator=generator) / width**0.5
        self.word_head = nn.Parameter(torch.zeros(width, 2))
        self.word_bias = nn.Parameter(torch.tensor([-2.0, 0.0]))
        self.relation_projection = nn.Parameter(projection)
        self.relation_head = nn.Parameter(torch.zeros(3 * _RELATION_WIDTH))
        self.relation_bias = nn.Parameter(torch.zeros(()))
        self.to(nli_model.device)

    def forward(self, batch: Sequence[EncodedRequest], length: int) -> Logits:
        """`length` is the number of tokens to which every request is padded."""
        device, padding_id = self.word_head.device, self.nli_model.config.pad_token_id
        inputs = {
            name: pad_rows(
                [request.inputs[name] for request in batch],
                padding_id if name == "input_ids" else 0,
                length,
            ).to(device)
            for name in batch[0].inputs
        }
        output = self.nli_model(**inputs, output_hidden_states=True)
        with torch.autocast(device.type, enabled=False):
            entailment, neutral, contradiction = output.logits.float()[:, self._label_order].T
            sentence = torch.logaddexp(neutral, contradiction) - entailment
            word_states, is_word = self._pool_words(batch, output.hidden_states[-1].float())
            prior = torch.stack([sentence, contradiction - neutral], dim=1)[:, None] / 2
            words, kinds = (word_states @ self.word_head + self.word_bias + prior).unbind(2)
            words = words.masked_fill(~is_word, _MASKED)
            return Logits(sentence, words, kinds, self._score_relations(batch, word_states, words))

    def _pool_words(self, batch: Sequence[EncodedRequest], states: Tensor) -> tuple[Tensor, Tensor]:
        """Return the mean state of each word's tokens, and which words are not padding."""
        device = states.device
        word_indices = pad_rows([request.word_indices for request in batch], -1, states.shape[1])
        word_counts = torch.tensor([request.word_count for request in batch])
        positions = torch.arange(max(1, int(word_counts.max())))
        membership = (word_indices.to(device)[:, None] == positions.to(device)[:, None]).float()
        means = membership @ states / membership.sum(2, keepdim=True).clamp(min=1)
        return means, (positions < word_counts[:, None]).to(device)

    def _score_relations(
        self, batch: Sequence[EncodedRequest], word_states: Tensor, word_logits: Tensor
    ) -> Tensor:
        """Return the highest logit of each relation's words, plus a term for the pair."""
        predicate, first, last = (
            pad_rows([[relation[field] for relation in r.relations] for r in batch], 0).to(
                word_states.device
            )[..., None]
            for field in range(3)
        )
        positions = torch.arange(word_states.shape[1], device=word_states.device)
        in_predicate, in_argument = (
            positions == predicate,
            (positions >= first) & (positions <= last),
        )
        highest = word_logits[:, None].masked_fill(~(in_predicate | in_argument), _MASKED).amax(2)
        as_predicate, as_argument = (word_states @ self.relation_projection).tanh().chunk(2, dim=2)
        predicates = in_predicate.float() @ as_predicate
        arguments = in_argument.float() @ as_argument / in_argument.sum(2, keepdim=True)
        pairs = torch.cat([predicates, arguments, predicates * arguments], dim=2)
        return highest + pairs @ self.relation_head + self.relation_bias
