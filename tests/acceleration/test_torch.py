"""The version checks of the DeBERTa and oneDNN replacements."""

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2Model

from implied.acceleration import versions
from implied.acceleration.deberta import accelerate_attention
from implied.acceleration.onednn import use_onednn_matmul


def test_installed_versions_are_the_checked_ones():
    assert versions.has_checked_versions(*versions.CHECKED_VERSIONS)


@pytest.mark.parametrize("is_checked", [True, False])
def test_attention_is_replaced_only_on_the_checked_version(upgrade_library, is_checked):
    config = DebertaV2Config(
        **{"vocab_size": 9, "hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1},
        **{"num_attention_heads": 2, "relative_attention": True, "share_att_key": True},
        pos_att_type=["p2c", "c2p"],
    )
    model = DebertaV2Model(config)
    stock_modules = list(model.modules())
    if not is_checked:
        upgrade_library("transformers")
    accelerate_attention(model)
    assert (list(model.modules()) != stock_modules) == is_checked


@pytest.mark.parametrize(
    ("has_amx", "is_checked", "expected"),
    [(False, True, True), (True, True, False), (False, False, False)],
)
def test_onednn_needs_avx512_without_amx_and_the_checked_version(
    monkeypatch, upgrade_library, has_amx, is_checked, expected
):
    capabilities = {"avx512_bf16": True, "amx_bf16": has_amx}
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    if not is_checked:
        upgrade_library("torch")
    with use_onednn_matmul():
        assert (torch.backends.mkldnn.matmul.fp32_precision == "bf16") == expected
    assert torch.backends.mkldnn.matmul.fp32_precision != "bf16"


def test_onednn_matmul_loses_no_precision():
    first, second = torch.randn(2, 400, 400, generator=torch.Generator().manual_seed(0))
    with use_onednn_matmul():
        product = first @ second
    assert (product - first.double() @ second.double()).abs().max() < 1e-3  # bfloat16 errs by 0.2
