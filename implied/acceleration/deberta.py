"""A faster attention module for DeBERTa-v2 and v3, on the same weights, for inference only.

The stock module projects the position embeddings again for each batch, and gathers the relative
position score of each token pair separately.
"""

from typing import Any

import torch
from torch import Tensor, nn

from implied.acceleration.versions import has_checked_versions


def accelerate_attention(model: Any) -> None:
    """Replace the attention modules of `model` in place, if its architecture is supported.

    On an unchecked version of Transformers, `model` is not modified.
    """
    if not has_checked_versions("transformers"):
        return
    config = model.config
    if config.model_type != "deberta-v2" or not getattr(config, "share_att_key", False):
        return
    encoder = model.base_model.encoder
    if not encoder.relative_attention or set(config.pos_att_type or ()) != {"c2p", "p2c"}:
        return
    with torch.inference_mode():
        positions = encoder.get_rel_embedding()
        for layer in encoder.layer:
            layer.attention.self = _Attention(layer.attention.self, positions)


class _Attention(nn.Module):
    def __init__(self, stock: Any, positions: Tensor) -> None:
        super().__init__()
        self.stock = stock
        self.scale = (3 * stock.attention_head_size) ** -0.5
        self.position_queries = (
            self._split_heads(stock.query_proj(positions)[None])[:, 0] * self.scale
        )
        self.position_keys = self._split_heads(stock.key_proj(positions)[None])[:, 0] * self.scale

    def forward(
        self,
        states: Tensor,
        mask: Tensor,
        output_attentions: bool,
        query_states: Tensor | None,
        relative_pos: Tensor,
        rel_embeddings: Tensor,
    ) -> tuple[Tensor, Tensor | None]:
        stock = self.stock
        queries, keys, values = (
            self._split_heads(project(states))
            for project in (stock.query_proj, stock.key_proj, stock.value_proj)
        )
        # The position bucket of each relative distance, from length - 1 down to 1 - length.
        buckets = torch.cat([relative_pos[0, 1:, 0].flip(0), relative_pos[0, 0]])
        rows = (buckets + stock.pos_ebd_size).clamp(0, 2 * stock.pos_ebd_size - 1)
        scores = _compute_relative_scores(
            keys, self.position_queries[:, rows.flip(0)]
        ).mT.contiguous()
        scores += _compute_relative_scores(queries, self.position_keys[:, rows])
        padding = torch.where(mask[:, 0, :1].bool(), 0, torch.finfo(states.dtype).min / 2)
        scores += padding.to(states.dtype)
        scores.flatten(0, 1).baddbmm_(
            queries.flatten(0, 1), keys.flatten(0, 1).mT, alpha=self.scale
        )
        weights = scores.softmax(dim=-1)
        context = (weights @ values).permute(1, 2, 0, 3).flatten(2)
        return context, weights.transpose(0, 1) if output_attentions else None

    def _split_heads(self, projected: Tensor) -> Tensor:
        """Reshape `projected` to (head, sequence, token, feature)."""
        split = projected.view(*projected.shape[:2], self.stock.num_attention_heads, -1)
        return split.permute(2, 0, 1, 3).contiguous()


def _compute_relative_scores(tokens: Tensor, distances: Tensor) -> Tensor:
    """Return, at [..., i, j], token i's product with row (length - 1 + j - i) of `distances`.

    Each token is multiplied with all rows. The scores of token i + 1 start one column earlier than
    those of token i, which a strided view expresses without a copy.
    """
    heads, sequences, length, _ = tokens.shape
    products = tokens.flatten(1, 2) @ distances.mT
    width = products.shape[-1]
    strides = (sequences * length * width, length * width, width - 1, 1)
    return products.as_strided((heads, sequences, length, length), strides, length - 1)
