"""The checker's hyperparameters."""

from typing import NamedTuple


class CheckerConfig(NamedTuple):
    """The defaults are those of the shipped checker."""

    evidence_tokens: int = 190  # of the Text, for each claim
    rank: int = 16
    frozen_fraction: float = 0.5  # of the encoder's layers, from the bottom
    epochs: int = 1
    batch_size: int = 16
    learning_rate: float = 1e-3
    word_loss_weight: float = 3.0
    seed: int = 0
