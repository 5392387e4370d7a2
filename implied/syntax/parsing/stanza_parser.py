"""Parse documents with Stanza into the token table."""

import gc
import pickle
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
import stanza
import torch

from implied.acceleration.batching import batch_items_by_length
from implied.acceleration.onednn import use_onednn_matmul
from implied.errors import ImpliedError
from implied.syntax.parsing.assembly import build_token_table
from implied.syntax.parsing.stanza_checkpoints import allow_legacy_checkpoints
from implied.syntax.tokens import gather_column

BATCH_CHARACTERS = 100_000
# Sentences for the tagger, and words for the parser. Stanza's own sizes suit a GPU: on a CPU they
# take twice as long, and gigabytes.
_CPU_BATCH_SIZES = {"pos_batch_size": 90, "depparse_batch_size": 800}
# Stanza sets no limit, and its parser's memory grows with the square of a sentence's length.
MAX_SENTENCE_WORDS = 250

_WORD_SCHEMA = {
    **dict.fromkeys(["piece", "offset", "length", "opens", "to_head"], pl.Int32),
    **dict.fromkeys(["form", "lemma", "upos", "xpos", "deprel", "entity"], pl.String),
}


class Part(NamedTuple):
    """Text from `offset` in a piece."""

    piece: int
    offset: int
    text: str


class StanzaParser:
    """A callable from documents to their token table. It never accesses the network."""

    @allow_legacy_checkpoints()
    @torch.random.fork_rng(devices=[])  # building the networks draws random numbers
    def __init__(
        self, models: Path, package: str, entities: bool, presplit: bool = False, gpu: bool = False
    ) -> None:
        """If `presplit`, each paragraph is one sentence."""
        if gpu and not torch.cuda.is_available():
            raise ImpliedError("The rule `parse` was given a GPU, but PyTorch finds none.")
        self._tokenizers = ["tokenize", "mwt"] if (models / "en/mwt").is_dir() else ["tokenize"]
        self._taggers = ["pos", "lemma", "depparse", *(["ner"] if entities else [])]
        try:
            self._nlp = stanza.Pipeline(
                "en",
                dir=str(models),
                package=package,
                processors=self._tokenizers + self._taggers,
                download_method=None,  # or it goes online each time
                allow_unknown_language=True,
                device="cuda" if gpu else "cpu",
                tokenize_no_ssplit=presplit,
                logging_level="ERROR",
                **({} if gpu else _CPU_BATCH_SIZES),
            )
            if missing := set(self._taggers) - set(self._nlp.processors):
                raise ValueError(f"it lacks {', '.join(sorted(missing))}")
        except (OSError, ValueError, KeyError, EOFError, pickle.UnpicklingError) as error:
            raise ImpliedError(
                f"Stanza cannot load the English package '{package}' from {models}: {error}\n"
                "`stanza_models` must be a directory that stanza.download has filled."
            ) from error

    def __call__(self, documents: pl.DataFrame) -> pl.DataFrame:
        with use_onednn_matmul():
            return build_token_table(documents, self._annotate)

    def _annotate(self, texts: Sequence[str]) -> pl.DataFrame:
        parts = [Part(piece, 0, text) for piece, text in enumerate(texts)]
        batches = batch_items_by_length(parts, lambda part: len(part.text), BATCH_CHARACTERS)
        words = pl.concat(map(self._parse_batch, batches))
        row = pl.int_range(pl.len(), dtype=pl.Int32)
        ordered = words.sort("piece", "offset", maintain_order=True)
        return head_names_by_last_word(ordered.with_columns(i=row, h=row + pl.col("to_head")))

    def _parse_batch(self, batch: list[Part]) -> pl.DataFrame:
        gc.collect()  # the last batch's documents, which have reference cycles
        parts, docs = zip(*self._tokenize_parts(batch), strict=True)
        parsed = zip(parts, self._nlp(list(docs), self._taggers), strict=True)
        rows = [word for part, doc in parsed for word in _iterate_word_rows(part, doc)]
        return pl.DataFrame(rows, schema=_WORD_SCHEMA, orient="row")

    def _tokenize_parts(self, parts: list[Part]) -> list[tuple[Part, Any]]:
        """Tokenize `parts`, splitting each one with a sentence over `MAX_SENTENCE_WORDS`."""
        tokenized = []
        while parts:
            docs = self._nlp.bulk_process([part.text for part in parts], self._tokenizers)
            split_parts = []
            for part, doc in zip(parts, docs, strict=True):
                split_tokens = (
                    s.tokens[MAX_SENTENCE_WORDS::MAX_SENTENCE_WORDS] for s in doc.sentences
                )
                if offsets := [token.start_char for tokens in split_tokens for token in tokens]:
                    spans = pairwise([0, *offsets, len(part.text)])
                    split_parts += [
                        Part(part.piece, part.offset + start, part.text[start:end])
                        for start, end in spans
                    ]
                else:
                    tokenized.append((part, doc))
            parts = split_parts
        return tokenized


def head_names_by_last_word(tokens: pl.DataFrame) -> pl.DataFrame:
    """Make "Ortiz" the head of "Maria Ortiz", as in spaCy's trees, so that labels' keys agree."""
    i, h = pl.col("i"), pl.col("h")
    in_name = (pl.col("deprel") == "flat") & (pl.col("upos") == "PROPN") & (i > h)
    tokens = tokens.with_columns(in_name=in_name & (gather_column("deprel") != "flat"))
    last = tokens.filter("in_name").group_by("h").agg(last=i.max()).rename({"h": "i"})
    tokens = tokens.join(last, on="i", how="left", maintain_order="left")
    tokens = tokens.with_columns(new_head=pl.coalesce("last", i))
    promoted = pl.col("in_name") & (gather_column("last") == i)
    demoted = pl.col("last").is_not_null() | pl.col("in_name")
    return tokens.with_columns(
        h=pl.when(promoted)
        .then(gather_column("new_head", gather_column("h")))
        .otherwise(pl.coalesce("last", gather_column("new_head"))),
        deprel=pl.when(promoted)
        .then(gather_column("deprel"))
        .when(demoted)
        .then(pl.lit("compound"))
        .otherwise("deprel"),
    )


def _iterate_word_rows(part: Part, doc: Any) -> Iterator[tuple[object, ...]]:
    for sentence in doc.sentences:
        for word in sentence.words:
            token = word.parent
            # A word of a multi-word token has offsets of its own only if it is spelt out in it.
            span = token if word.start_char is None else word
            position = (part.piece, part.offset + span.start_char, span.end_char - span.start_char)
            tree = (int(word.id == 1), word.head - word.id if word.head else 0)
            entity = (token.ner or "O").partition("-")[2] or None
            tags = (word.lemma or word.text, word.upos, word.xpos or "_", word.deprel, entity)
            yield (*position, *tree, word.text, *tags)
