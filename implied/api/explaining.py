"""Add to scored relations their words, spans and evidence, as the user's text spells them."""

import re
from typing import Any

import polars as pl

from implied.api.scoring import Parsed
from implied.datasets.pairs import PAIR
from implied.features.instances.listing import add_word_columns
from implied.models.propositions.premises import SentenceIndex, extract_terms
from implied.syntax.cleaning import Piece
from implied.syntax.passages import Word, build_passages

_CANDIDATES = ["doc", "predicate_token", "argument_token"]
_ROW = pl.col("pair_id").cast(pl.UInt32).alias("row")


def explain_relations(scored: pl.DataFrame, pairs: pl.DataFrame, parsed: Parsed) -> pl.DataFrame:
    """Return a row for each `scored` relation. `stated` is whether the Text's syntax has it."""
    rows = scored.join(pairs.select(*PAIR, "text", "hypothesis"), on=PAIR, maintain_order="left")
    links = parsed.relations.group_by(_CANDIDATES).agg(denied=pl.col("negated").all())
    rows = rows.join(links, on=_CANDIDATES, how="left", maintain_order="left")
    hypothesis = {word: f"hypothesis_{word}" for word in ("predicate", "argument")}
    rows = rows.drop("^(predicate|argument)(_start|_end)?$")
    rows = add_word_columns(rows, parsed.tokens, "hypothesis", "hypothesis_doc", hypothesis)
    text = {f"text_{word}": f"{word}_token" for word in hypothesis}
    rows = add_word_columns(rows, parsed.tokens, "text", "doc", text)
    status = pl.col("status")
    return (
        rows.with_columns(_extract_evidence(rows, parsed.tokens))
        .select(
            _ROW,
            *(pl.coalesce(word, f"text_{word}") for word in hypothesis),
            "role",
            # With no Hypothesis to say otherwise, a marked relation is an affirmative one.
            pl.when(pl.col("hypothesis").is_null() & pl.col("denied"))
            .then(pl.col("probability") / 2)
            .otherwise("probability"),
            "claim",
            "evidence",
            "^(predicate|argument)_(start|end)$",
            "^text_(predicate|argument)_(start|end)$",
            opposed=status == "opposed",
            aligned=status != "unaligned",
            stated=(status == "explicit")
            | ((status == "instance") & pl.col("denied").is_not_null()),
        )
        .sort("row", "predicate_start", "argument_start", maintain_order=True)
    )


def restore_offsets(
    relations: pl.DataFrame, prefix: str, plain_passages: dict[int, Piece]
) -> pl.DataFrame:
    """Map the offset columns with `prefix` from each `row`'s plain passage to the user's string."""
    for word in ("predicate", "argument"):
        names = [f"{prefix}{word}_start", f"{prefix}{word}_end"]
        offsets = [
            plain_passages[row].get_original_span(start, end)
            if start is not None and row in plain_passages
            else (start, end)
            for row, start, end in relations.select("row", *names).rows()
        ]
        restored = pl.DataFrame(offsets, dict.fromkeys(names, pl.Int32), orient="row")
        relations = relations.with_columns(restored)
    return relations


def find_unchecked_words(
    pairs: pl.DataFrame, relations: pl.DataFrame, nli_pairs: pl.DataFrame, tokens: pl.DataFrame
) -> dict[int, list[str]]:
    """Return, by `row`, the Hypothesis's content words that are in no NLI hypothesis."""
    claims = nli_pairs.filter(pl.col("kind") != "sentence").join(relations, on="instance")
    claimed = claims.group_by(PAIR).agg(pl.col("claim").str.join(" ").str.to_lowercase())
    hypotheses = build_passages(tokens, pairs["hypothesis_doc"])
    unchecked = {}
    for row, doc, text in (
        pairs.join(claimed, on=PAIR).select(_ROW, "hypothesis_doc", "claim").rows()
    ):
        claim_words = set(re.findall(r"\w+", text))
        content = (word.form for word in hypotheses[doc].words if extract_terms([word]))
        unchecked[row] = [
            form for form in content if not claim_words.issuperset(re.findall(r"\w+", form.lower()))
        ]
    return unchecked


def _extract_evidence(rows: pl.DataFrame, tokens: pl.DataFrame) -> pl.Series:
    """The Text's sentences with the two words, and the one that shares most with the claim's."""
    texts, hypotheses = (build_passages(tokens, rows[doc]) for doc in ("doc", "hypothesis_doc"))
    indexes = {doc: SentenceIndex(text) for doc, text in texts.items()}

    def sentences(row: dict[str, Any]) -> list[list[Word]]:
        text = texts[row["doc"]]
        token_indices = (row[name] for name in _CANDIDATES[1:] if row[name] is not None)
        items = [text.get_sentence(text.words[index]) for index in token_indices]
        if row["hypothesis_predicate"] is not None:
            hypothesis = hypotheses[row["hypothesis_doc"]]
            sentence = hypothesis.get_sentence(hypothesis.words[row["hypothesis_predicate"]])
            claim = set(re.findall(r"\w+", row["claim"].lower()))
            terms = extract_terms(word for word in sentence if word.form.lower() in claim)
            items.append(indexes[row["doc"]].find_best_sentence(terms)[0])
        return items

    quoted = []
    originals = dict(rows.select("doc", "text").filter(pl.col("doc").is_first_distinct()).rows())
    for row in rows.drop("text", "hypothesis").iter_rows(named=True):
        text = originals[row["doc"]]
        spans = sorted({(words[0].start, words[-1].end) for words in sentences(row) if words})
        quoted.append(" ".join(" ".join(text[start:end] for start, end in spans).split()) or None)
    return pl.Series("evidence", quoted, pl.String)
