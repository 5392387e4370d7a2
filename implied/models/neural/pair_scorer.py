"""A small network that scores a word pair from the frozen encoder's vectors and attention."""

import math
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from implied.acceleration.onednn import use_single_thread
from implied.models.estimator import Arrays
lazy from implied.models.pool import Rows

# Chosen on TNE's training file.
_PROJECTION_SIZE = 64
_HIDDEN_SIZE = 256
_WORD_DROPOUT = 0.5
_LINK_DROPOUT = 0.1
_LEARNING_RATE = 2e-3
_WEIGHT_DECAY = 0.05
_EPOCH_COUNT = 3
_BATCH_SIZE = 768  # instances
_MIN_STEP_COUNT = 30  # per epoch; a small data set gets smaller batches
_FINE_TUNING_LEARNING_RATE_DIVISOR = 4


@dataclass(frozen=True)
class EncodedInstances:
    """The scorer's inputs. Every array after the first two has one row per instance."""

    words: NDArray[np.float16]  # the encoder's vectors
    attention: NDArray[np.float16]
    predicate: Rows  # an index into `words`
    argument: Rows  # an index into `words`
    link: Rows  # an index into `attention`
    text: Rows  # the index of its Text
    features: NDArray[np.float32]  # NaN is a missing value

    def build_link_inputs(self, rows: Rows) -> Tensor:
        """Concatenate the attention, the features and their missing-value indicators."""
        features = _to_tensor(self.features[rows])
        attention = _to_tensor(self.attention[self.link[rows]])
        return torch.cat([attention, features, features.isnan().float()], dim=1)


class _Standardization(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.nanmean(dim=0).nan_to_num())
        deviation = (sample - self.mean).square().nanmean(dim=0).sqrt()
        # An input that was constant in training has untrained weights, so it is zeroed.
        self.register_buffer("scale", torch.where(deviation > 1e-4, 1 / deviation, 0))

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean).mul_(self.scale).nan_to_num_().clamp_(-5, 5)


class _Linear(nn.Linear):
    """A linear layer that never draws from PyTorch's global random generator."""

    def reset_parameters(self) -> None:
        """Leave the weights to `initialize_weights` or `load_state_dict`."""

    def initialize_weights(self, generator: torch.Generator) -> None:
        """Apply the default initialization of `nn.Linear`."""
        nn.init.kaiming_uniform_(self.weight, a=math.sqrt(5), generator=generator)
        bound = 1 / math.sqrt(self.in_features)
        nn.init.uniform_(self.bias, -bound, bound, generator=generator)


class PairScorer(nn.Module):
    """Reads two projected word vectors, their product, their attention and the features."""

    random: np.random.Generator  # set for training

    def __init__(self, words: Tensor, links: Tensor) -> None:
        """`words` and `links` are input samples, from which the standardization is computed."""
        super().__init__()
        self.words, self.links = _Standardization(words), _Standardization(links)
        self.predicate = _Linear(words.shape[1], _PROJECTION_SIZE)
        self.argument = _Linear(words.shape[1], _PROJECTION_SIZE)
        self.layers = nn.Sequential(
            *[_Linear(3 * _PROJECTION_SIZE + links.shape[1], _HIDDEN_SIZE), nn.GELU()],
            *[_Linear(_HIDDEN_SIZE, _HIDDEN_SIZE // 2), nn.GELU()],
            _Linear(_HIDDEN_SIZE // 2, 1),
        )

    def forward(self, data: EncodedInstances, rows: Rows) -> Tensor:
        """Return a logit for each of `rows`."""
        predicate = self._project_words(self.predicate, data, data.predicate[rows])
        argument = self._project_words(self.argument, data, data.argument[rows])
        links = self._apply_dropout(self.links(data.build_link_inputs(rows)), _LINK_DROPOUT)
        inputs = torch.cat([predicate, argument, predicate * argument, links], dim=1)
        logits: Tensor = self.layers(inputs)[:, 0]
        return logits

    @torch.no_grad()
    @use_single_thread()  # the meta-classifiers are fitted on these scores
    def predict_log_odds(self, data: EncodedInstances, rows: Rows) -> NDArray[np.float64]:
        """Run `forward` in batches, without gradients."""
        batches = (rows[start : start + _BATCH_SIZE] for start in range(0, len(rows), _BATCH_SIZE))
        return np.concatenate([np.zeros(0), *(self(data, batch).numpy() for batch in batches)])

    def _project_words(self, layer: nn.Linear, data: EncodedInstances, words: Rows) -> Tensor:
        """Project each distinct word of the batch once."""
        distinct, indices = np.unique(words, return_inverse=True)
        vectors = self._apply_dropout(self.words(_to_tensor(data.words[distinct])), _WORD_DROPOUT)
        projected: Tensor = layer(vectors)
        return projected.index_select(0, torch.from_numpy(indices))

    def _apply_dropout(self, values: Tensor, rate: float) -> Tensor:
        """Use NumPy's generator, which is several times faster than PyTorch's on a CPU."""
        if not self.training:
            return values
        kept = self.random.random(values.shape, np.float32) >= rate
        return values.mul_(torch.from_numpy(kept)).div_(1 - rate)


@use_single_thread()  # so that the number of cores changes no result
def train_scorer(
    data: EncodedInstances,
    labels: NDArray[np.bool_],
    rows: Rows,
    seed: int,
    pretrained: PairScorer | None = None,
) -> PairScorer | None:
    """Train a new scorer, or fine-tune a copy of `pretrained`. With no `rows`, return it as is."""
    if not len(rows):
        return pretrained
    random = np.random.default_rng(seed)
    if pretrained is None:
        sample = random.permutation(rows)[:20_000]
        words = np.union1d(data.predicate[sample], data.argument[sample])
        scorer = PairScorer(_to_tensor(data.words[words]), data.build_link_inputs(sample))
        generator = torch.Generator().manual_seed(seed)
        for layer in scorer.modules():
            if isinstance(layer, _Linear):
                layer.initialize_weights(generator)
        epochs, rate = _EPOCH_COUNT, _LEARNING_RATE
    else:
        scorer, epochs, rate = (
            deepcopy(pretrained),
            1,
            _LEARNING_RATE / _FINE_TUNING_LEARNING_RATE_DIVISOR,
        )
    scorer.random = random
    steps = max(len(rows) // _BATCH_SIZE, min(_MIN_STEP_COUNT, -(-len(rows) // 8)))
    optimizer = torch.optim.AdamW(scorer.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    warm_up, total = max(1, epochs * steps // 10), epochs * steps
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / total)
    )
    scorer.train()
    for _ in range(epochs):
        # A Text's instances stay together, since they share their words.
        text_order = random.permutation(data.text.max() + 1)[data.text[rows]]
        for batch in np.array_split(rows[np.argsort(text_order, kind="stable")], steps):
            logits, targets = scorer(data, batch), _to_tensor(labels[batch])
            optimizer.zero_grad()
            torch.autograd.backward(nn.functional.binary_cross_entropy_with_logits(logits, targets))
            optimizer.step()
            schedule.step()
    optimizer.zero_grad()
    return scorer.eval()


def deserialize_scorer(arrays: Arrays) -> PairScorer:
    """Rebuild a scorer in evaluation mode from its state dict."""
    state = {name: torch.tensor(values) for name, values in arrays.items()}
    scorer = PairScorer(state["words.mean"][None], state["links.mean"][None])
    scorer.load_state_dict(state)
    return scorer.eval()


def _to_tensor(values: NDArray[Any]) -> Tensor:
    return torch.from_numpy(np.asarray(values)).float()
