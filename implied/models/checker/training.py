"""The training loop of the checker's network."""

from collections.abc import Sequence
from math import nan
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from implied.files.atomic import stage_atomic_write
from implied.models.checker.config import CheckerConfig
from implied.models.checker.network import CheckerNetwork, EncodedRequest, Logits, pad_rows
from implied.models.checker.requests import Example
from implied.models.encoder.pretrained import select_dtype
from implied.progress import track_progress

_CHECKPOINT_STEPS = 20
_SORTING_POOL = 16  # batches whose examples are sorted by length together
_WARM_UP_FRACTION = 0.06
_GPU_PASS_TOKENS, _CPU_PASS_TOKENS = 20_000, 1_500  # per forward pass; gradients are accumulated


def train_network(
    network: CheckerNetwork,
    examples: Sequence[Example],
    encoded: Sequence[EncodedRequest],
    config: CheckerConfig,
    checkpoint: Path | None = None,
) -> None:
    """Fit the trainable parameters of `network`, resuming from `checkpoint` if it exists.

    Dropout is off, so a resumed run equals an uninterrupted one.
    """
    lengths = np.array([len(request.word_indices) for request in encoded])
    batches = make_batches(lengths, config)
    parameters = {name: p for name, p in network.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(parameters.values(), config.learning_rate, fused=True)
    first_step = 0
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["parameters"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        first_step = state["step"]
    device = network.word_head.device
    use_bfloat16 = select_dtype(device.type == "cuda") == torch.bfloat16
    pass_tokens = _GPU_PASS_TOKENS if device.type == "cuda" else _CPU_PASS_TOKENS
    network.eval()
    steps = range(first_step, len(batches))
    for step in track_progress(steps, "Training the checker", len(steps)):
        warm_up = (step + 1) / (_WARM_UP_FRACTION * len(batches))
        optimizer.param_groups[0]["lr"] = config.learning_rate * min(
            warm_up, 1 - step / len(batches)
        )
        batch = batches[step]
        pass_count = min(len(batch), -(-len(batch) * lengths[batch].max() // pass_tokens))
        for indices in np.array_split(batch, pass_count):
            with torch.autocast(device.type, torch.bfloat16, enabled=use_bfloat16):
                logits = network([encoded[i] for i in indices], lengths[indices].max())
            loss = compute_loss(logits, [examples[i] for i in indices], config.word_loss_weight)
            torch.autograd.backward(loss / len(batch))
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if checkpoint and (step + 1) % _CHECKPOINT_STEPS == 0:
            _save_checkpoint(checkpoint, step + 1, parameters, optimizer)


def make_batches(lengths: Any, config: CheckerConfig) -> list[Any]:
    """Return the example indices of every step: shuffled batches of similar `lengths`."""
    random, size = np.random.default_rng(config.seed), config.batch_size
    batches = []
    for _ in range(config.epochs):
        order, epoch = random.permutation(len(lengths)), []
        for start in range(0, len(order), size * _SORTING_POOL):
            pool = order[start : start + size * _SORTING_POOL]
            pool = pool[np.argsort(lengths[pool], kind="stable")]
            epoch += [pool[first : first + size] for first in range(0, len(pool), size)]
        batches += [epoch[index] for index in random.permutation(len(epoch))]
    return batches


def compute_loss(logits: Logits, examples: Sequence[Example], word_weight: float) -> Tensor:
    """Sum, over `examples`, each head's mean cross-entropy on the labels that are known.

    The highest word logit also learns the sentence's label, so that a sentence without annotated
    spans trains the word head.
    """

    def compute_term(values: Tensor, rows: Sequence[Sequence[float]]) -> Tensor:
        labels = pad_rows(rows, nan, values.shape[1]).to(values)
        known = ~labels.isnan()
        losses = binary_cross_entropy_with_logits(values, labels.nan_to_num(), reduction="none")
        return ((losses * known).sum(1) / known.sum(1).clamp(min=1)).sum()

    sentence_labels = [[example.sentence] for example in examples]
    return (
        compute_term(logits.sentence[:, None], sentence_labels)
        + compute_term(logits.words.amax(1, keepdim=True), sentence_labels) / 2
        + compute_term(logits.words, [example.words for example in examples]) * word_weight
        + compute_term(logits.contradiction, [example.contradiction for example in examples]) / 4
        + compute_term(logits.relations, [example.relations for example in examples])
    )


def _save_checkpoint(path: Path, step: int, parameters: dict[str, Any], optimizer: Any) -> None:
    state = {"step": step, "parameters": parameters, "optimizer": optimizer.state_dict()}
    with stage_atomic_write(path) as partial:
        torch.save(state, partial)
