"""The two parsers and the relation extractor, on one core."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
lazy import spacy
lazy import stanza

from benchmarks.speed.context import BenchmarkContext, load_reuters, locate_input
from benchmarks.speed.measurement import Comparison, Measurement, measure_function, record_lap
from implied.download.cache import get_default_cache
from implied.download.stanza_models import fetch_stanza_models
from implied.files.store import split_segments
from implied.syntax.cleaning import split_clean_pieces
from implied.syntax.parsing.store import SEGMENT_CHARACTERS
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nomlex import read_nomlex
lazy from implied.acceleration.spacy_pipeline import (
    TunedPipeline,
    decode_token_attributes,
    get_token_attributes,
)
lazy from implied.syntax.parsing.spacy_parser import SpacyParser
lazy from implied.syntax.parsing.stanza_checkpoints import allow_legacy_checkpoints
lazy from implied.syntax.parsing.stanza_parser import StanzaParser, head_names_by_last_word

_STANZA_DOCUMENTS = 100
_COMPARED = pl.Schema(
    {"doc": pl.UInt64(), "to_head": pl.Int32()}
    | dict.fromkeys(["form", "lemma", "upos", "xpos", "deprel"], pl.String())
)


def benchmark_spacy(context: BenchmarkContext) -> Iterator[Comparison]:
    for name, documents in [("Reuters", load_reuters()), ("Wikinews", context.load_articles())]:
        stock, tuned = (
            measure_function(side, documents, cores=1)
            for side in (_run_stock_spacy, _run_tuned_spacy)
        )
        equal_fraction = _compute_equal_fraction(stock.value, tuned.value)
        parse, extraction = tuned.laps
        yield Comparison(
            f"spaCy: {len(stock.value):,} tokens of {name}",
            stock,
            tuned._replace(seconds=parse),
            min_speedup=3,
            check=f"{equal_fraction:.3%} of tokens the same",
            agrees=equal_fraction >= 0.999,
        )
        yield Comparison(
            f"extraction against parsing: {name}",
            Measurement(parse),
            Measurement(extraction),
            max_slowdown=0.1,
        )


def benchmark_stanza(context: BenchmarkContext) -> Iterator[Comparison]:
    settings = {"stanza_models": context.stanza_models, "stanza_package": "default"}
    models = fetch_stanza_models(settings | {"cache": str(get_default_cache())})
    documents = context.load_articles().head(_STANZA_DOCUMENTS)
    stock, measured = (
        measure_function(f, documents, models, cores=1)
        for f in (_run_stock_stanza, _run_tuned_stanza)
    )
    equal_fraction = len(stock.value.join(measured.value, stock.value.columns, "semi")) / len(
        stock.value
    )
    yield Comparison(
        f"Stanza: {len(stock.value):,} tokens of Wikinews",
        stock,
        measured,
        min_speedup=2,
        check=f"{equal_fraction:.1%} of words with the same tag, lemma, head and label",
        agrees=equal_fraction >= 0.98,
    )


def _clean_texts(documents: pl.DataFrame) -> list[str]:
    return [piece.text for text in documents["text"] for piece in split_clean_pieces(text)]


def _run_stock_spacy(documents: pl.DataFrame) -> pl.DataFrame:

    nlp, tables = spacy.load(locate_input("en_core_web_sm"), exclude=["ner"]), []
    for texts in map(_clean_texts, split_segments(documents, SEGMENT_CHARACTERS)):
        with record_lap():
            docs = list(nlp.pipe(texts))
        tables.append(decode_token_attributes(get_token_attributes(docs), nlp.vocab))
    return pl.concat(tables)


def _run_tuned_spacy(documents: pl.DataFrame) -> pl.DataFrame:
    """Its first lap also has cleaning, and conversion to Universal Dependencies."""

    model, lexicon = locate_input("en_core_web_sm"), read_nomlex(locate_input("nomlex-plus"))
    parser, batches = SpacyParser(model, False), list(split_segments(documents, SEGMENT_CHARACTERS))
    with record_lap():
        tables = list(map(parser, batches))
    with record_lap():
        for tokens in tables:
            extract_relations(tokens, lexicon)
    del parser, tables
    pipeline = TunedPipeline(model, entities=False)  # again, for spaCy's own labels
    return pl.concat(pipeline.annotate(_clean_texts(batch)) for batch in batches)


def _compute_equal_fraction(first: pl.DataFrame, second: pl.DataFrame) -> float:
    is_equal = first.select(column.eq_missing(second[column.name]) for column in first)
    return float(is_equal.min_horizontal().to_numpy().mean())


def _run_stock_stanza(documents: pl.DataFrame, models: Path) -> pl.DataFrame:
    nlp = allow_legacy_checkpoints()(stanza.Pipeline)(
        "en",
        dir=str(models),
        processors="tokenize,mwt,pos,lemma,depparse",
        download_method=None,
        allow_unknown_language=True,
        device="cpu",
        logging_level="ERROR",
    )
    texts = [
        "\n\n".join(piece.text for piece in split_clean_pieces(text)) for text in documents["text"]
    ]
    with record_lap():
        docs = [nlp(text) for text in texts]
    rows = [
        (key, w.head and w.head - w.id, w.text, (w.lemma or w.text).lower(), *_get_tags(w))
        for key, doc in zip(documents["doc"], docs, strict=True)
        for w in doc.iter_words()
    ]
    words = pl.DataFrame(rows, _COMPARED, orient="row")
    row = pl.int_range(pl.len(), dtype=pl.Int32)
    words = head_names_by_last_word(words.with_columns(i=row, h=row + pl.col("to_head")))
    return _index_occurrences(words.with_columns(to_head=pl.col("h") - pl.col("i")))


def _get_tags(word: Any) -> tuple[str, str, str]:
    return word.upos, word.xpos, word.deprel


def _run_tuned_stanza(documents: pl.DataFrame, models: Path) -> pl.DataFrame:

    parser = StanzaParser(models, "default", entities=False)
    with record_lap():
        tokens = parser(documents)
    return _index_occurrences(tokens.with_columns(to_head=pl.col("head") - pl.col("token")))


def _index_occurrences(words: pl.DataFrame) -> pl.DataFrame:
    return words.select(*_COMPARED, occurrence=pl.int_range(pl.len()).over("doc", "form"))
