"""Score NLI pairs with an entailment model."""

import numpy as np
import polars as pl

from implied.errors import ImpliedError
from implied.models.encoder.pretrained import Inputs, PretrainedModel, silence_transformers
from implied.syntax.number_forms import separate_number_forms


class EntailmentScorer:
    """Wraps a model that has the three NLI labels, in any order."""

    def __init__(self, pretrained: PretrainedModel) -> None:
        self._pretrained, labels = pretrained, pretrained.labels
        if not {"entailment", "neutral", "contradiction"} <= set(labels):
            raise ImpliedError(
                f"The model in {pretrained.directory} has the labels {', '.join(labels)}. "
                "`nli_model` must be one with the labels entailment, neutral and contradiction."
            )
        self._label_indices = [
            labels.index(name) for name in ("entailment", "neutral", "contradiction")
        ]

    @silence_transformers()
    def __call__(self, nli_pairs: pl.DataFrame) -> pl.DataFrame:
        """Return the log-odds of `entailment` and `contradiction` per `premise` and `claim`.

        A pair over the model's maximum length is split. Each part of `claim` takes the premise
        window of highest entailment, and the pair takes the part of lowest entailment.
        """
        windows = [
            (index, part, inputs)
            for index, (premise, claim) in enumerate(nli_pairs.select("premise", "claim").rows())
            for part, inputs in self._tokenize_windows(premise, claim)
        ]
        logits = np.empty((len(windows), 3), np.float32)
        sequences = [inputs for *_, inputs in windows]
        for batch, output in self._pretrained.run_batches(sequences, self._pretrained.model):
            logits[batch] = output.logits[:, self._label_indices].float().cpu().numpy()
        entailment, neutral, contradiction = logits.T
        return (
            pl.DataFrame([window[:2] for window in windows], ["pair", "part"], orient="row")
            .with_columns(
                entailment=entailment - np.logaddexp(neutral, contradiction),
                contradiction=contradiction - np.logaddexp(neutral, entailment),
            )
            .sort("pair", "entailment", "part")
            .unique(["pair", "part"], keep="last", maintain_order=True)
            .unique("pair", keep="first", maintain_order=True)
            .select("entailment", "contradiction")
        )

    def _tokenize_windows(self, premise: str, claim: str) -> list[tuple[int, Inputs]]:
        tokenizer, max_length = self._pretrained.tokenizer, self._pretrained.max_length
        premise, claim = separate_number_forms(premise), separate_number_forms(claim)
        whole = tokenizer(premise, claim, verbose=False)
        if len(whole["input_ids"]) <= max_length:
            return [(0, dict(whole))]
        margin = max_length // 16  # for special tokens, and a cut word that splits otherwise
        windows = []
        for index, (part, length) in enumerate(self._split_text(claim, max_length // 2, 0)):
            window_size = max_length - length - margin
            for window, _ in self._split_text(premise, window_size, window_size // 4):
                windows.append((index, dict(tokenizer(window, part))))
        return windows

    def _split_text(self, text: str, size: int, overlap: int) -> list[tuple[str, int]]:
        """Return substrings of at most `size` tokens, each with its token count."""
        spans = self._pretrained.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"] or [(0, 0)]
        starts = range(0, max(len(spans) - overlap, 1), size - overlap)
        pieces = (spans[start : start + size] for start in starts)
        return [(text[piece[0][0] : piece[-1][1]].strip(), len(piece)) for piece in pieces]
