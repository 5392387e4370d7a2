"""Build a `Relation` on the Hypothesis's dependency tree for each alignment row."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from implied.models.propositions.phrases import Relation
from implied.syntax.passages import Word, build_passages
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nominalizations import find_nominal_predicates
from implied.syntax.relations.subjects import find_subjects
from implied.syntax.relations.trees import annotate_tree


def iterate_hypothesis_relations(
    rows: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> Iterator[tuple[dict[str, Any], list[Word], Relation | None]]:
    """Yield `(row, sentence, relation)` for each of `rows` with a non-empty Hypothesis.

    `sentence` is the predicate's sentence, or the whole Hypothesis if `hypothesis_predicate` is
    null. `relation` is None if `hypothesis_predicate` or `hypothesis_argument` is null.
    """
    hypotheses = build_passages(tokens, rows["hypothesis_doc"])
    hypothesis_tokens = tokens.filter(pl.col("doc").is_in(rows["hypothesis_doc"].implode()))
    if hypothesis_tokens.is_empty():
        return
    tree, explicit_relations = (
        annotate_tree(hypothesis_tokens),
        extract_relations(hypothesis_tokens, lexicon),
    )

    def get_token_keys(row_indices: pl.Series) -> list[tuple[int, ...]]:
        return tree[row_indices].select("doc", "token").rows()

    clauses = find_subjects(tree).sort("p", "a")
    resolved = tree["antecedent"].gather(clauses["a"]).fill_null(clauses["a"])
    subject_by_predicate = dict(
        zip(get_token_keys(clauses["p"]), tree["token"].gather(resolved), strict=True)
    )
    participants = set(
        get_token_keys(find_nominal_predicates(tree, lexicon).drop_nulls("participant")["p"])
    )
    links = ["doc", "predicate_token", "argument_token"]
    negated_links = set(explicit_relations.filter("negated").select(links).rows())
    gaps = explicit_relations.filter(via="relative_clause", role="object").select(links)
    gap_by_predicate = {(doc, predicate): argument for doc, predicate, argument in gaps.rows()}
    for row in rows.iter_rows(named=True):
        hypothesis = hypotheses[row["hypothesis_doc"]]
        words, predicate_key = (
            hypothesis.words,
            (row["hypothesis_doc"], row["hypothesis_predicate"]),
        )
        relation = None
        if row["hypothesis_predicate"] is not None and row["hypothesis_argument"] is not None:
            start, end = row["argument_start"], row["argument_end"]
            annotated_words = [word for word in words if word.end > start and word.start < end]
            relation = Relation(
                hypothesis,
                predicate=words[row["hypothesis_predicate"]],
                argument=words[row["hypothesis_argument"]],
                role=row["role"] or "unspecified",
                negated=(*predicate_key, row["hypothesis_argument"]) in negated_links,
                subject=words[subject_by_predicate[predicate_key]]
                if predicate_key in subject_by_predicate
                else None,
                gap=words[gap_by_predicate[predicate_key]]
                if predicate_key in gap_by_predicate
                else None,
                annotated_words=annotated_words if len(annotated_words) > 1 else None,
                is_participant_noun=predicate_key in participants,
            )
        if predicate_key[1] is not None:
            yield row, hypothesis.get_sentence(words[predicate_key[1]]), relation
        elif words:
            yield row, words, relation
