"""Parse documents with spaCy into the token table."""

import gc
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import polars as pl

from implied.acceleration.spacy_pipeline import StockPipeline, load_pipeline
from implied.syntax.parsing.assembly import build_token_table
from implied.syntax.parsing.spacy_to_ud import convert_to_ud

MAX_WORDS = 50_000  # spaCy's vocabulary only grows, so the model is reloaded at this size


class SpacyParser:
    """A thread-safe callable from documents to their token table."""

    def __init__(self, model: Path, entities: bool, presplit: bool = False) -> None:
        """If `presplit`, each paragraph is one sentence."""
        self._load = partial(load_pipeline, model, entities, presplit)
        self._pipeline: StockPipeline | None = self._load()
        self._lock = threading.Lock()  # the vocabulary, caches and buffers are mutable

    def __call__(self, documents: pl.DataFrame) -> pl.DataFrame:
        return build_token_table(documents, self._annotate)

    def _annotate(self, texts: Sequence[str]) -> pl.DataFrame:
        with self._lock:
            # Put back only on success: an interrupt may leave spaCy's caches half updated.
            pipeline, self._pipeline = self._pipeline, None
            if pipeline is None or len(pipeline.nlp.vocab) > MAX_WORDS:  # bounds the memory
                del pipeline
                gc.collect()
                pipeline = self._load()
            tokens = pipeline.annotate(texts)
            self._pipeline = pipeline
        row = pl.int_range(pl.len(), dtype=pl.Int32)
        return convert_to_ud(tokens.with_columns(i=row, h=row + pl.col("to_head")))
