"""Find and score the relations and the unsupported spans of pairs."""

from functools import cache
from pathlib import Path

import polars as pl

from implied.api.checking import check_pairs
from implied.api.explaining import explain_relations, find_unchecked_words, restore_offsets
from implied.api.long_runs import find_long_runs
from implied.api.relations import find_hypothesis_relations
from implied.api.results import CANDIDATE_SPANS, Scores
from implied.api.scoring import Parsed, Scoring
from implied.datasets.marked import SPAN_COLUMNS
from implied.datasets.pairs import PAIR, Pair, build_pair_table, list_passages
from implied.features.instances.annotated_spans import (
    align_annotated_relations,
    build_annotated_instances,
)
from implied.features.instances.heads import find_annotated_heads
from implied.models.storage.card import CHECKER
from implied.syntax.markup import strip_markup

_TEXT_MARKED = pl.col("predicate_start").is_not_null()
_HYPOTHESIS_MARKED = pl.col("hypothesis_predicate_start").is_not_null()
_IS_WHOLE = ~_TEXT_MARKED & ~_HYPOTHESIS_MARKED  # the whole Hypothesis is assessed


def assess_pairs(validated: pl.DataFrame, scoring: Scoring, store: Path) -> Scores:
    """Score the `validated` pairs.

    The checker scores whole Hypotheses. The relation recogniser scores annotated relations, and all
    relations if the model has no checker. Markup is removed unless the row has annotated offsets.
    """
    valid = validated.filter(pl.col("error").is_null())
    whole, strip = valid.filter(_IS_WHOLE), cache(strip_markup)
    texts = {row: strip(text) for row, text in whole.select("row", "text").rows()}
    hypotheses = {row: strip(text, True) for row, text in whole.select("row", "hypothesis").rows()}
    pairs = build_pair_table(
        Pair("", str(row), *((texts[row].text, hypotheses[row].text) if row in texts else passages))
        for row, *passages in valid.select("row", "text", "hypothesis").rows()
    )
    parsed = scoring.parse_passages(list(list_passages(pairs)), store)
    spans = pairs.select(PAIR).hstack(valid.select(SPAN_COLUMNS))
    is_invalid = _find_invalid_spans(
        pairs.join(spans, on=PAIR, maintain_order="left"), parsed.tokens
    )
    whole_pairs = pairs.join(spans.filter(_IS_WHOLE), on=PAIR, how="semi")
    extracted = find_hypothesis_relations(whole_pairs, parsed)
    annotated = _build_annotated_relations(pairs, spans.filter(~is_invalid), parsed)
    rows = pl.concat([extracted, *annotated])
    rows = rows.with_columns(instance=pl.int_range(pl.len(), dtype=pl.UInt32))

    def recognize(selected: pl.DataFrame, nli_pairs: pl.DataFrame | None = None) -> pl.DataFrame:
        if nli_pairs is None:
            nli_pairs = scoring.build_nli_pairs(selected, pairs, parsed)
        evidence = scoring.build_evidence(selected.filter(status="instance"), parsed)
        return scoring.score_relations(selected, evidence, nli_pairs, store)

    scored, candidate_spans = [], CANDIDATE_SPANS.to_frame()
    if scoring.model.get_estimator(CHECKER) and len(whole):
        extracted, rows = rows[: len(extracted)], rows[len(extracted) :]
        checked, candidate_spans = check_pairs(
            whole, extracted, parsed, hypotheses, scoring, store, recognize
        )
        scored.append(extracted.join(checked, on="instance", maintain_order="left"))
    nli_pairs = scoring.build_nli_pairs(rows, pairs, parsed)
    claims = nli_pairs.filter(kind="relation").select("instance", "claim")
    recognized = recognize(rows, nli_pairs)
    scored.append(recognized.join(claims, on="instance", how="left", maintain_order="left"))
    relations = explain_relations(pl.concat(scored), pairs, parsed)
    relations = restore_offsets(restore_offsets(relations, "", hypotheses), "text_", texts)

    unchecked = find_unchecked_words(whole_pairs, rows, nli_pairs, parsed.tokens)
    for row, hypothesis in hypotheses.items():
        runs = [f"{run[:30]}..." for run in find_long_runs(hypothesis.text)]
        unchecked[row] = list(dict.fromkeys([*unchecked.get(row, []), *runs]))
    error_message = (
        pl.when(pl.col("row").is_in(valid["row"].filter(is_invalid).implode()))
        .then(pl.lit("The two spans must have different head words."))
        .when(~pl.col("row").is_in(pl.concat([relations["row"], candidate_spans["row"]]).implode()))
        .then(pl.lit("`hypothesis` has no words."))
    )
    words = [", ".join(unchecked.get(row, [])) or None for row in validated["row"]]
    notes = validated.select(
        "row",
        error=pl.coalesce("error", error_message),
        unchecked=pl.Series(words, dtype=pl.String),
    )
    return Scores(relations, candidate_spans, notes)


def _find_invalid_spans(marked: pl.DataFrame, tokens: pl.DataFrame) -> pl.Series:
    def has_same_head(prefix: str, doc: str) -> pl.Series:
        first, second = (
            find_annotated_heads(marked, tokens, prefix + word, doc)["token"]
            for word in ("predicate", "argument")
        )
        return (first == second).fill_null(True)

    return marked.select(
        pl.when(_TEXT_MARKED)
        .then(has_same_head("", "text_doc"))
        .otherwise(_HYPOTHESIS_MARKED & has_same_head("hypothesis_", "hypothesis_doc"))
    ).to_series()


def _build_annotated_relations(
    pairs: pl.DataFrame, spans: pl.DataFrame, parsed: Parsed
) -> list[pl.DataFrame]:
    tables = []
    if len(in_text := spans.filter(_TEXT_MARKED)):
        tables.append(build_annotated_instances(pairs, in_text, parsed.tokens, parsed.lexicon))
    if len(in_hypothesis := spans.filter(~_TEXT_MARKED, _HYPOTHESIS_MARKED)):
        tables.append(align_annotated_relations(pairs, in_hypothesis, *parsed))
    return tables
