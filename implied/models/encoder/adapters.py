"""Low-rank adapters (Hu et al. 2022) on the linear layers of a pretrained encoder."""

import re
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
lazy from peft import LoraConfig, inject_adapter_in_model

_SCALE = 2  # the update of a weight is _SCALE * B @ A
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


def add_adapter(encoder: Any, rank: int, seed: int, frozen_fraction: float = 0) -> None:
    """Freeze `encoder`, and add a trainable adapter of `rank` to each linear map of its layers.

    The lowest `frozen_fraction` of the layers get none, which saves their backward pass.
    """
    encoder.requires_grad_(False)
    first_layer = frozen_fraction * encoder.config.num_hidden_layers
    names = [
        name
        for name, module in encoder.named_modules()
        if isinstance(module, nn.Linear)
        and (layer := re.search(r"\.(\d+)\.", name))
        and int(layer[1]) >= first_layer
    ]
    config = LoraConfig(r=rank, lora_alpha=_SCALE * rank, target_modules=names)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        inject_adapter_in_model(config, encoder)


def get_trainable_weights(network: nn.Module) -> dict[str, Tensor]:
    """Return float16 copies, on the CPU, of the parameters that require gradients."""
    return {
        name: parameter.detach().to("cpu", torch.float16)
        for name, parameter in network.named_parameters()
        if parameter.requires_grad
    }


@torch.no_grad()
def merge_trained_weights(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Load the output of `get_trainable_weights` into a `network` that has no adapter.

    The adapter's updates are added to the pretrained weights, so prediction costs nothing extra
    and does not import peft.
    """
    for name, values in weights.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            weight = network.get_parameter(f"{layer}.weight")
            update = _SCALE * weights[layer + _UP].float() @ values.float()
            weight.copy_(weight.float() + update.to(weight.device))
        elif not name.endswith(_UP):
            network.get_parameter(name).copy_(values)
