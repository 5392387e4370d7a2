"""A trained model, in memory and as a directory."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import polars as pl

from implied.errors import ImpliedError
from implied.features.counts.statistics import CorpusStatistics
from implied.files.atomic import get_partial_prefix
from implied.files.parquet import scan_parquet
from implied.models.estimator import Estimator
from implied.models.storage.card import (
    CARD_NAME,
    FORMAT,
    RECOGNIZER,
    Card,
    get_weights_name,
    list_estimator_entries,
    list_model_files,
    read_card,
)
lazy from implied.models.checker.estimator import Checker
lazy from implied.models.forest.estimator import ForestEstimator
lazy from implied.models.neural.estimator import NeuralEstimator

_WORD_SCHEMA = {"predicate": pl.String, "argument": pl.String}
_CORPUS_SCHEMAS: dict[str, dict[str, Any]] = {
    "postings": {**_WORD_SCHEMA, "doc": pl.UInt64, "count": pl.UInt32},
    "relation_counts": {**_WORD_SCHEMA, "count": pl.Int64},
    "unigrams": {"lemma": pl.String, "count": pl.Int64},
}
_LEXICON_NAME = "lexicon.parquet"

EMPTY_CORPUS = CorpusStatistics(
    **{name: pl.LazyFrame(schema=schema) for name, schema in _CORPUS_SCHEMAS.items()},
    is_hashed=False,
)


def get_estimator_type(kind: str) -> type[Estimator]:
    """Return the class for a card's `recognizer`, or for a name under its `estimators`."""
    match kind:  # not a dict, which would import PyTorch for a forest
        case "paper":
            return ForestEstimator
        case "neural":
            return NeuralEstimator
        case "checker":
            return Checker
    raise ImpliedError(f"This version of implied has no estimator '{kind}'. Upgrade it.")


class Model:
    """Named estimators, the tables that their features read, and a card that describes them.

    Without a `lexicon`, the card's `nomlex` names a download.
    """

    def __init__(
        self,
        card: Card,
        estimators: Mapping[str, Estimator],
        corpus: CorpusStatistics | None = None,
        lexicon: pl.LazyFrame | None = None,
        directory: Path | None = None,
    ) -> None:
        self.card, self.corpus, self.lexicon, self.directory = card, corpus, lexicon, directory
        self._estimators = dict(estimators)
        for name, estimator in estimators.items():
            self.card = _add_entry(self.card, name, estimator.serialize()[1])

    def __reduce__(self) -> tuple[object, ...]:
        if self.directory:
            return Model.load, (self.directory,)
        return Model, (self.card, self._estimators, self.corpus, self.lexicon)

    @classmethod
    def load(cls, directory: str | PathLike[str]) -> Self:
        """Open a model directory. Each estimator is read on first use."""
        directory = Path(directory).expanduser().resolve()
        card = read_card(directory)
        names = list_model_files(card)
        for name in names:
            if not (directory / name).is_file():
                raise ImpliedError(
                    f"The model in {directory} lacks {name}. Copy the whole directory."
                )
        corpus = None
        if "unigrams.parquet" in names:
            tables = {name: scan_parquet(directory / f"{name}.parquet") for name in _CORPUS_SCHEMAS}
            corpus = CorpusStatistics(**tables, is_hashed=card["format"] >= 2)
        lexicon = scan_parquet(directory / _LEXICON_NAME) if _LEXICON_NAME in names else None
        return cls(card, {}, corpus, lexicon, directory)

    def get_estimator(self, name: str = RECOGNIZER) -> Any:
        """Return the estimator called `name`, or None if the model has none."""
        entry = list_estimator_entries(self.card).get(name)
        if name not in self._estimators and entry is not None and self.directory:
            estimator_type = get_estimator_type(self.card[name] if name == RECOGNIZER else name)
            path = self.directory / get_weights_name(name)
            self._estimators[name] = estimator_type.load(path, entry)
        return self._estimators.get(name)

    def add_estimator(self, name: str, estimator: Estimator, **card_entries: object) -> Model:
        """Return a copy with `estimator` in place of any that has this `name`."""
        estimators = {n: self.get_estimator(n) for n in list_estimator_entries(self.card)}
        card = self.card | card_entries
        return Model(card, estimators | {name: estimator}, self.corpus, self.lexicon)

    def save(self, directory: str | PathLike[str]) -> None:
        """Write the model to `directory`. It replaces an earlier model there, and no other file."""
        directory = Path(directory).expanduser()
        if directory.exists() and not directory.is_dir():
            raise ImpliedError(f"`directory` is {directory}, which is a file.")
        try:
            replaceable_names = list_model_files(read_card(directory))
        except ImpliedError:
            replaceable_names = []
        directory.mkdir(parents=True, exist_ok=True)
        existing_names = {path.name for path in directory.iterdir()}
        with TemporaryDirectory(prefix=get_partial_prefix(), dir=directory) as staging:
            names = list_model_files(self._write_files(Path(staging)))
            if conflicts := existing_names.intersection(names).difference(replaceable_names):
                raise ImpliedError(
                    f"Saving would overwrite {directory / min(conflicts)}, which is not part of a "
                    "model. Choose another `directory`."
                )
            for name in names:
                Path(staging, name).replace(directory / name)
        for name in existing_names.intersection(replaceable_names).difference(names):
            (directory / name).unlink()

    def _write_files(self, directory: Path) -> Card:
        header = {"format": FORMAT, "written_by": f"implied {version('implied')}"}
        card = header | self.card | header  # the header is first, and overrides a loaded one
        if self.corpus:
            hashed = self.corpus.hash_tables()
            for name, columns in _CORPUS_SCHEMAS.items():
                getattr(hashed, name).sort(*columns).sink_parquet(directory / f"{name}.parquet")
        if self.lexicon is not None:
            self.lexicon.sink_parquet(directory / _LEXICON_NAME)
        card["tables"] = sorted(path.name for path in directory.glob("*.parquet"))
        for name in list_estimator_entries(card):
            entry = self.get_estimator(name).save(directory / get_weights_name(name))
            card = _add_entry(card, name, entry)
        (directory / CARD_NAME).write_text(json.dumps(card, indent=2) + "\n")
        return card


def _add_entry(card: Card, name: str, entry: Card) -> Card:
    if name == RECOGNIZER:
        return card | entry
    return card | {"estimators": card.get("estimators", {}) | {name: entry}}
