"""Apply a trained model from Python."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from implied.api.arguments import (
    OptionalPath,
    check_choice,
    check_integer,
    check_threshold,
    resolve_path,
)
from implied.api.assessment import assess_pairs
from implied.api.concurrency import check_fork_safety, run_with_store
from implied.api.discovery import attach_document_ids, discover_arguments
from implied.api.frames import build_frame, check_ids
from implied.api.pairs import Pairs, build_pair_frame, validate_pairs
from implied.api.parser_selection import locate_parser, select_parser
from implied.api.results import Assessment, build_assessment
from implied.api.scoring import Resources, Scoring
from implied.datasets.documents import Document, build_document_table
from implied.download.cache import get_default_cache
from implied.errors import ImpliedError
from implied.files.limits import MAX_CHARACTERS
from implied.files.text import make_length_error
from implied.models.storage.card import SHIPPED
from implied.models.storage.model import Model
from implied.syntax.language import is_non_english

Documents = pl.DataFrame | pl.LazyFrame | Iterable[str | Mapping[str, Any]]


class Recognizer:
    """Scores relations with a trained model. Its resources are downloaded on first use.

    model: a model directory, or the result of `train_recognizer`; by default, the shipped model.
    threshold: the minimum probability of a supported pair, span or relation.
    parser, parser_model: "spacy" or "stanza", and the name of a spaCy model or a Stanza package;
        by default, those that the model was trained with.
    stanza_models: a directory that stanza.download has filled, in place of a download.
    store: a directory that keeps parses and model outputs between calls; by default, none.
    cache: the directory of downloads; by default, in the user's cache directory.
    encoder, nli_model, checker_model: directories with copies of the pretrained models, in place
        of the hub.

    Threads may share an instance; their calls run one at a time. It can be pickled.
    """

    def __init__(
        self,
        model: Model | OptionalPath = None,
        *,
        threshold: float = 0.5,
        parser: str | None = None,
        parser_model: str | None = None,
        stanza_models: OptionalPath = None,
        gpu: bool = False,
        store: OptionalPath = None,
        cache: OptionalPath = None,
        encoder: OptionalPath = None,
        nli_model: OptionalPath = None,
        checker_model: OptionalPath = None,
    ) -> None:
        check_threshold(threshold)
        check_choice("gpu", gpu, [True, False])
        self.threshold, self._gpu, self._store = threshold, gpu, resolve_path("store", store)
        encoder = resolve_path("encoder", encoder)
        self._resources = Resources(
            Path(resolve_path("cache", cache) or get_default_cache()).resolve(),
            encoder=encoder,
            nli_model=resolve_path("nli_model", nli_model) or encoder,
            checker_model=resolve_path("checker_model", checker_model),
        )
        if not isinstance(model, Model):
            model = Model.load(resolve_path("model", model) or SHIPPED)
        self._model = model
        self._stanza_models = resolve_path("stanza_models", stanza_models)
        self._parser = select_parser(model.card, parser, parser_model, self._stanza_models)

    def assess(self, pairs: Pairs) -> Assessment:
        """Return `pairs`, each with a `score` or an `error`, their `spans` and their `relations`.

        A `text` may be a list of passages, and a row may have a `question`.
        """
        check_fork_safety()
        table = build_pair_frame(pairs)
        return self._assess_validated(table, validate_pairs(table))

    def predict(self, pairs: Pairs) -> pl.DataFrame:
        """Return a row for each relation of each Hypothesis, with its `status` and `probability`.

        `pairs` is a frame or a list of dicts with `text`, `hypothesis` and optionally `id`, or a
        list of (text, hypothesis). An invalid pair raises an error; `assess` lists it instead.
        """
        check_fork_safety()
        table = build_pair_frame(pairs)
        validated = validate_pairs(table)
        _raise_first_error(validated.with_columns(id=table["id"]))
        assessment = self._assess_validated(table, validated)
        _raise_first_error(assessment.pairs)
        return assessment.relations

    def discover(self, documents: Documents, top: int = 5) -> pl.DataFrame:
        """Return, for each predicate, the `top` likeliest arguments that syntax does not give it.

        `documents` is a frame or a list of dicts with `text` and optionally `id`, or of strings.
        """
        check_integer("top", top, 1)
        check_fork_safety()
        table = _build_documents(documents)
        distinct = table.unique("doc").sort("doc")
        arguments = run_with_store(
            self._store, lambda store: discover_arguments(distinct, self._scoring, store, top)
        )
        return attach_document_ids(table, arguments)

    @cached_property
    def _scoring(self) -> Scoring:
        parser = locate_parser(*self._parser, self._stanza_models, self._resources.cache, self._gpu)
        return Scoring(self._model, parser, self._resources)

    def _assess_validated(self, table: pl.DataFrame, validated: pl.DataFrame) -> Assessment:
        scores = run_with_store(
            self._store, lambda store: assess_pairs(validated, self._scoring, store)
        )
        return build_assessment(table, scores, self.threshold)


def _build_documents(documents: Documents) -> pl.DataFrame:
    """Return a validated document table, whose `doc_id` keeps the type of the user's ids."""
    table = build_frame(documents, ["text"], ["doc_id"], "documents")
    ids = table.get_column("doc_id", default=table["id"])
    check_ids(ids, "documents")
    if "text" not in table.columns:
        raise ImpliedError("documents has no column `text`.")
    texts = table["text"].cast(pl.String).fill_null("")
    for doc_id in ids.filter(texts.str.len_chars() > MAX_CHARACTERS):
        raise make_length_error(f"The document {doc_id}")
    for doc_id in ids.filter(pl.Series(map(is_non_english, texts), dtype=pl.Boolean)):
        raise ImpliedError(f"The document {doc_id} is not English. Translate it first.")
    table = build_document_table(map(Document, map(str, ids), texts, strict=False))
    return table.with_columns(doc_id=ids)


def _raise_first_error(pairs: pl.DataFrame) -> None:
    for pair_id, error in pairs.drop_nulls("error").select("id", "error").rows():
        raise ImpliedError(
            f"Pair {pair_id}: {error} `assess` scores the other pairs and lists the invalid ones."
        )
