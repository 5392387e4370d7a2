"""Faster forward passes for spaCy's networks, on the same weights, for inference only."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from thinc.api import Model, NumpyOps

Floats = NDArray[np.float32]

# Tokens in one matrix product. A block stays in the processor's cache, and its fixed shape makes
# BLAS round the same way whichever texts share a batch, so parses do not depend on sharding.
BLOCK = 384
_SMALL_WEIGHT_COUNT = 10_000  # layers up to this size use smaller blocks, to pad fewer rows


class BlockedOps(NumpyOps):  # type: ignore[misc]
    """Sends matrix products to NumPy's BLAS, which is two to three times faster than Thinc's."""

    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        """Return `x @ y`, computed in blocks of a fixed row count."""
        x, y = x.T if trans1 else x, y.T if trans2 else y
        out = np.empty((len(x), y.shape[1]), np.float32) if out is None else out
        size = BLOCK if y.size > _SMALL_WEIGHT_COUNT else BLOCK // 8
        full_block_rows = len(x) - len(x) % size
        for start in range(0, full_block_rows, size):
            np.matmul(x[start : start + size], y, out=out[start : start + size])
        if full_block_rows < len(x):
            out[full_block_rows:] = (_pad_rows(x[full_block_rows:], size) @ y)[
                : len(x) - full_block_rows
            ]
        return out


def accelerate_layers(nlp: Language) -> None:
    """Install `BlockedOps` and the blocked encoder in all networks of `nlp`, in place."""
    ops = BlockedOps()
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        if not isinstance(model, Model):
            continue
        for node in list(model.walk()):
            node.ops = ops
            if node.has_ref("embed") and node.has_ref("encode"):
                encode = node.get_ref("encode")
                node.replace_node(encode, _build_blocked_encoder(encode))


def _build_blocked_encoder(encode: Model[Any, Any]) -> Model[Any, Any]:
    """Return a MaxoutWindowEncoder that passes each block of tokens through all layers at once."""
    nodes = list(encode.walk(order="dfs_pre"))
    layers = [
        _WindowLayer(maxout, norm)
        for maxout, norm in zip(
            [node for node in nodes if node.name == "maxout"],
            [node for node in nodes if node.name == "layernorm"],
            strict=True,
        )
    ]
    margin = encode.attrs["pad"]
    step = BLOCK - 2 * margin

    def predict(docs: list[Floats]) -> list[Floats]:
        # As in spaCy, zero rows keep each text out of its neighbours' windows.
        gap = np.zeros((margin, docs[0].shape[1]), np.float32)
        inputs = np.concatenate([gap, *(part for doc in docs for part in (doc, gap))])
        outputs = np.empty((len(inputs) + BLOCK, inputs.shape[1]), np.float32)
        for start in range(0, len(inputs) - 2 * margin, step):
            block = _pad_rows(inputs[start : start + BLOCK], BLOCK).T.copy()
            for layer in layers:
                layer.add_to(block)
            outputs[start + margin : start + margin + step] = block.T[margin:-margin]
        ends = np.cumsum([len(doc) + margin for doc in docs]).tolist()
        return [outputs[end - len(doc) : end] for doc, end in zip(docs, ends, strict=True)]

    return Model(f"tuned({encode.name})", lambda _model, docs, is_train: (predict(docs), None))


class _WindowLayer:
    """One residual layer: a three-token window, maxout, layer normalisation. Tokens are columns."""

    def __init__(self, maxout: Model[Any, Any], norm: Model[Any, Any]) -> None:
        weights, bias = np.asarray(maxout.get_param("W")), np.asarray(maxout.get_param("b"))
        self.width, self.pieces, inputs = weights.shape
        # The bias is the weight of a constant input; each maxout piece is a band of rows.
        joined = np.concatenate([weights, bias[:, :, None]], axis=2)
        self.weights = joined.transpose(1, 0, 2).reshape(-1, inputs + 1)
        self.gain = np.asarray(norm.get_param("G"))[:, None].repeat(BLOCK, axis=1)
        self.shift = np.asarray(norm.get_param("b"))[:, None].repeat(BLOCK, axis=1)
        self.window = np.zeros((inputs + 1, BLOCK), np.float32)
        self.window[-1] = 1

    def add_to(self, block: Floats) -> None:
        previous, current, following = self.window[:-1].reshape(3, self.width, BLOCK)
        previous[:, 1:], current[:], following[:, :-1] = block[:, :-1], block, block[:, 1:]
        activations = (
            (self.weights @ self.window).reshape(self.pieces, self.width, BLOCK).max(axis=0)
        )
        activations -= activations.mean(axis=0)
        activations *= (np.square(activations).mean(axis=0) + 1e-8) ** -0.5
        activations *= self.gain
        activations += self.shift
        block += activations


def _pad_rows(rows: Floats, size: int) -> Floats:
    if len(rows) == size:
        return rows
    return np.concatenate([rows, np.zeros((size - len(rows), rows.shape[1]), np.float32)])
