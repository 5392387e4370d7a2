"""The stock spaCy pipeline and its faster equivalent, which both return a table of tokens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import polars as pl
import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from implied.acceleration.batching import batch_items_by_length
from implied.acceleration.spacy_layers import accelerate_layers
from implied.acceleration.spacy_rules import RULES, MemoizedRules
from implied.acceleration.versions import has_checked_versions

BATCH_TOKENS = 8_000

_STRING_COLUMNS = {"ORTH": "form", "LEMMA": "lemma", "POS": "upos", "TAG": "xpos", "DEP": "label"}
_INTEGER_COLUMNS = {"IDX": "offset", "LENGTH": "length", "HEAD": "to_head", "SENT_START": "opens"}
_ATTRIBUTES = [*_STRING_COLUMNS, "ENT_TYPE", *_INTEGER_COLUMNS]
_EMPTY_TENSOR: Any = np.empty(0, np.float32)  # replaces a parsed Doc's 400 bytes per token


class StockPipeline:
    """Tags, lemmatizes and parses clean text with unmodified spaCy, in spaCy's own labels."""

    def __init__(self, model: Path, entities: bool, presplit: bool = False) -> None:
        self._presplit = presplit
        self.nlp = spacy.load(model, exclude=["senter"] if entities else ["senter", "ner"])

    def annotate(self, texts: Sequence[str]) -> pl.DataFrame:
        """Return one row per token; `piece` is its index in `texts`, none of which may be empty."""
        docs = [self.nlp.make_doc(text) for text in texts]
        for doc in docs if self._presplit else ():
            starts = np.array([1] + [-1] * (len(doc) - 1)).astype(np.uint64)
            doc.from_array(["SENT_START"], cast(Any, starts))
        return decode_token_attributes(self._predict_attributes(docs), self.nlp.vocab)

    def _predict_attributes(self, docs: list[Doc]) -> pl.DataFrame:
        for doc in docs:  # unbatched, so that rounding cannot depend on the other texts
            self.nlp(doc).tensor = _EMPTY_TENSOR
        return get_token_attributes(docs)


class TunedPipeline(StockPipeline):
    """The same output, with blocked matrix products and memoized rules."""

    def __init__(self, model: Path, entities: bool, presplit: bool = False) -> None:
        super().__init__(model, entities, presplit)
        accelerate_layers(self.nlp)
        self._networks = [pipe for name, pipe in self.nlp.pipeline if name not in RULES]
        self._rules = MemoizedRules(self.nlp)

    def _predict_attributes(self, docs: list[Doc]) -> pl.DataFrame:
        for batch in batch_items_by_length(docs, len, BATCH_TOKENS):
            for network in cast(list[Any], self._networks):
                network.set_annotations(batch, network.predict(batch))
            for doc in batch:
                doc.tensor = _EMPTY_TENSOR
        return self._rules(get_token_attributes(docs))


def load_pipeline(model: Path, entities: bool, presplit: bool = False) -> StockPipeline:
    """Return a `TunedPipeline` on checked versions of spaCy and Thinc, else a `StockPipeline`."""
    pipeline_type = TunedPipeline if has_checked_versions("spacy", "thinc") else StockPipeline
    return pipeline_type(model, entities, presplit)


def get_token_attributes(docs: Sequence[Doc]) -> pl.DataFrame:
    """Return the token attributes of `docs` as spaCy's integer ids, one row per token."""
    values = np.concatenate([doc.to_array(cast(Any, _ATTRIBUTES)) for doc in docs])
    piece = np.arange(len(docs), dtype=np.int32).repeat([len(doc) for doc in docs])
    return pl.DataFrame(values, schema=_ATTRIBUTES, orient="row").with_columns(piece=piece)


def decode_token_attributes(tokens: pl.DataFrame, vocab: Vocab) -> pl.DataFrame:
    """Convert the ids from `get_token_attributes` to strings and signed integers."""

    def decode_strings(column: str) -> pl.Expr:
        ids = tokens[column].unique()
        words = pl.Series([vocab.strings[key] or None for key in ids], dtype=pl.String)
        return pl.col(column).replace_strict(ids, words, return_dtype=pl.String)

    return tokens.select(
        "piece",
        *(decode_strings(column).alias(name) for column, name in _STRING_COLUMNS.items()),
        decode_strings("ENT_TYPE").alias("entity"),
        *(
            pl.col(column).reinterpret(signed=True).cast(pl.Int32).alias(name)
            for column, name in _INTEGER_COLUMNS.items()
        ),
    )
