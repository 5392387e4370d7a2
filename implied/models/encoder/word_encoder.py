"""Encode each text once, and keep the vectors and attention of the candidate words."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray

from implied.models.encoder.pretrained import Inputs, PretrainedModel, silence_transformers

_WINDOW_SIZE = 384  # tokens; consecutive windows overlap by a third
_LAYER_FRACTION = 5 / 6  # of the layers; later ones specialize in the model's own task
_ATTENTION_FLOOR = 1e-4  # added to attention weights before their logarithm is taken

Integers = NDArray[np.int64]


class _Window(NamedTuple):
    text: int
    inputs: Inputs
    offsets: Integers  # of its tokens
    words: Integers  # indices of the words that take their vectors from this window
    links: Integers  # indices of the links that take their attention from it


class WordEncoder:
    """Encodes texts of any length, in overlapping windows."""

    def __init__(self, pretrained: PretrainedModel) -> None:
        self._pretrained = pretrained
        config = pretrained.model.config
        self._layer = round(_LAYER_FRACTION * config.num_hidden_layers)
        self._width = config.hidden_size
        self._head_count = config.num_hidden_layers * config.num_attention_heads

    @silence_transformers()
    def __call__(self, requests: pl.DataFrame) -> pl.DataFrame:
        """Return float16 matrices per `text`: `vectors` of `words`, and `attention` of `links`.

        A word is a character span, and a link is the indices of two words. A link's row is the log
        of every head's weight from each word to the other: the floor if no window holds both.
        """
        words = [np.array(spans).reshape(-1, 2) for spans in requests["words"].to_list()]
        links = [np.array(pairs).reshape(-1, 2) for pairs in requests["links"].to_list()]
        vectors = [np.zeros((len(rows), self._width), np.float16) for rows in words]
        floor = np.log(_ATTENTION_FLOOR)
        attention = [
            np.full((len(rows), 2 * self._head_count), floor, np.float16) for rows in links
        ]
        windows = [
            window
            for index, text in enumerate(requests["text"])
            for window in self._split_windows(index, text, words[index], links[index])
        ]
        outputs = self._pretrained.run_batches(
            [window.inputs for window in windows],
            self._pretrained.model.base_model,
            output_hidden_states=True,
            output_attentions=True,
        )
        for batch, output in outputs:
            for row, window in enumerate(windows[index] for index in batch):
                text, length = window.text, len(window.offsets)
                states = output.hidden_states[self._layer][row, :length].float()
                _, mean = _build_pooling_matrices(words[text][window.words], window.offsets, states)
                vectors[text][window.words] = _to_float16(mean @ states)
                weights = torch.cat(
                    [layer[row, :, :length, :length] for layer in output.attentions]
                )
                used, pairs = np.unique(links[text][window.links], return_inverse=True)
                total, mean = _build_pooling_matrices(words[text][used], window.offsets, weights)
                between = (mean @ weights @ total.T).permute(1, 2, 0)
                first, second = torch.from_numpy(pairs.reshape(-1, 2)).T
                both = torch.cat([between[first, second], between[second, first]], dim=1)
                attention[text][window.links] = _to_float16((both.float() + _ATTENTION_FLOOR).log())
        return pl.DataFrame(
            {
                "vectors": [matrix.tobytes() for matrix in vectors],
                "attention": [matrix.tobytes() for matrix in attention],
            }
        )

    def _split_windows(
        self, index: int, text: str, words: Integers, links: Integers
    ) -> list[_Window]:
        """Assign each word and link to the window whose central part contains it."""
        size = min(_WINDOW_SIZE, self._pretrained.max_length)
        tokenizer = self._pretrained.tokenizer
        encoding = tokenizer(
            text,
            truncation=True,
            max_length=size,
            stride=size // 3,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        offsets = [np.array(spans) for spans in encoding["offset_mapping"]]
        ends = np.array([spans.max() for spans in offsets])
        starts = np.array([s[s[:, 1] > 0, 0].min(initial=s.max()) for s in offsets])
        borders = (starts[1:] + ends[:-1]) / 2
        word_windows = np.searchsorted(borders, words.mean(axis=1))
        first, last = words[links].min(axis=(1, 2)), words[links].max(axis=(1, 2))
        link_windows = np.searchsorted(borders, (first + last) / 2)
        link_windows[(first < starts[link_windows]) | (last > ends[link_windows])] = -1
        return [
            _Window(
                index,
                {
                    name: encoding[name][window]
                    for name in tokenizer.model_input_names
                    if name in encoding
                },
                offsets[window],
                word_indices,
                link_indices,
            )
            for window, (word_indices, link_indices) in enumerate(
                zip(
                    *(_group_by_window(of, len(offsets)) for of in (word_windows, link_windows)),
                    strict=True,
                )
            )
            if len(word_indices) or len(link_indices)
        ]


def _group_by_window(window_indices: Integers, window_count: int) -> list[Integers]:
    """Return, for each window, the positions in `window_indices` that hold its index."""
    order = np.argsort(window_indices, kind="stable")
    return np.split(order, np.searchsorted(window_indices[order], np.arange(window_count)))[1:]


def _build_pooling_matrices(
    words: Integers, offsets: Integers, like: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """Return matrices that compute the sum and the mean of each word's tokens."""
    inside = (offsets[:, 1] > words[:, :1]) & (offsets[:, 0] < words[:, 1:])
    total = torch.from_numpy(inside).to(like)
    return total, total / total.sum(dim=1, keepdim=True).clamp(min=1)


def _to_float16(values: torch.Tensor) -> NDArray[Any]:
    return values.half().cpu().numpy()
