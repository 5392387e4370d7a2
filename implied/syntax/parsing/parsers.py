"""Get documents' tokens from their CoNLL-U trees, the parse store or the parser."""

from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import polars as pl

from implied.download.cache import locate_source
from implied.download.stanza_models import fetch_stanza_models
from implied.syntax.parsing.conllu import build_conllu_tokens
from implied.syntax.parsing.store import ParseCounts, Parser, ParseStore
from implied.syntax.parsing.versions import OUTPUT_VERSIONS, RELEASED_CODE_DIGESTS

# These imports take seconds, which a job with nothing to parse need not spend.
lazy from implied.syntax.parsing.spacy_parser import SpacyParser
lazy from implied.syntax.parsing.stanza_parser import StanzaParser

_LIBRARIES = {"spacy": ["spacy", "thinc"], "stanza": ["stanza"]}


@dataclass(frozen=True)
class ParserChoice:
    """A parser's configuration, which identifies its store without loading the model."""

    name: str
    model: str  # its name and checksum
    settings: dict[str, str]  # where to find that model
    entities: bool
    presplit: bool  # each paragraph is one sentence
    gpu: bool
    former_models: tuple[str, ...] = ()  # values of `model` for the same files in release 0.1.0

    @cached_property
    def description(self) -> dict[str, object]:
        """Everything that a parse depends on."""
        return {
            "parser": self.name,
            "model": self.model,
            **{f"{library} version": version(library) for library in _LIBRARIES[self.name]},
            "entities": self.entities,
            "presplit": self.presplit,
            "output version": OUTPUT_VERSIONS[self.name],
        }

    def open_store(self, root: Path) -> ParseStore:
        """Open this parser's store, including the equivalent stores of release 0.1.0."""
        former_values = {name: [value] for name, value in self.description.items()}
        del former_values["output version"]
        former_values["model"] += self.former_models
        code_digests = RELEASED_CODE_DIGESTS.get((self.name, OUTPUT_VERSIONS[self.name]), ())
        return ParseStore(root, self.description, {**former_values, "code": code_digests})

    @cached_property
    def loaded(self) -> Parser:
        """The parser, loaded on first access."""
        if self.name == "stanza":
            models, package = fetch_stanza_models(self.settings), self.settings["stanza_package"]
            return StanzaParser(models, package, self.entities, self.presplit, self.gpu)
        model = locate_source(self.settings["spacy_model"], self.settings)
        return SpacyParser(model, self.entities, self.presplit)


def parse_documents(
    documents: pl.DataFrame, store_root: Path, parser: ParserChoice
) -> tuple[pl.DataFrame, ParseCounts]:
    """Return the token table, sorted by `doc`, and the counts of documents that were parsed."""
    unparsed = documents.filter(pl.col("tree").is_null())
    store = parser.open_store(store_root)
    counts = store.add_missing(unparsed, lambda: parser.loaded)
    tokens = store.tokens(unparsed["doc"])
    if len(unparsed) < len(documents):
        conllu_tokens = build_conllu_tokens(documents.drop_nulls("tree"))
        tokens = pl.concat([tokens, conllu_tokens]).sort("doc", "token")
    return tokens, counts
