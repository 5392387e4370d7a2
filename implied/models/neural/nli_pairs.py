"""Build the inputs of the NLI model: a `premise`, and an NLI hypothesis in the column `claim`."""

from collections import Counter
from typing import Any

import polars as pl

from implied.datasets.documents import hash_text
from implied.datasets.pairs import FOCUS, PAIR
from implied.models.neural.lexical_overlap import LexicalOverlapFeatures, Vocabulary
from implied.models.propositions.assertion import is_hedged
from implied.models.propositions.generation import generate_proposition
from implied.models.propositions.hypotheses import iterate_hypothesis_relations
from implied.models.propositions.phrases import Relation
from implied.models.propositions.premises import extract_terms
from implied.syntax.number_forms import separate_number_forms
from implied.syntax.passages import Passage, Word, build_passages, join_words

NLI_PAIR_KINDS = ["relation", "event", "sentence"]  # from the narrowest to the widest

_MAX_PREMISE_WORDS = {"relation": 130, "event": 130, "sentence": 200}  # words of the Text
_PAIR_SCHEMA = {"key": pl.UInt64(), "premise": pl.String(), "claim": pl.String()}
_OVERLAP_SCHEMA = dict.fromkeys(LexicalOverlapFeatures._fields, pl.Float64())
NLI_PAIRS = pl.Schema(
    {
        "instance": pl.UInt32(),
        "kind": pl.String(),
        "hedged": pl.Boolean(),
        **_OVERLAP_SCHEMA,
        **_PAIR_SCHEMA,
    }
)


def build_relation_nli_pairs(
    relations: pl.DataFrame, pairs: pl.DataFrame, tokens: pl.DataFrame, lexicon: pl.DataFrame
) -> pl.DataFrame:
    """Return an NLI pair of each `kind`, and the lexical overlap, for rows with a Hypothesis.

    For a row without both Hypothesis words, the NLI hypothesis of every kind is the predicate's
    sentence, or else the whole Hypothesis.
    """
    rows = relations.drop_nulls("hypothesis_doc").join(
        pairs.select(*PAIR, *FOCUS), on=PAIR, maintain_order="left"
    )
    texts = build_passages(tokens, rows["doc"])
    vocabularies = {doc: Vocabulary(text) for doc, text in texts.items()}
    records = []
    for row, sentence, relation in iterate_hypothesis_relations(rows, tokens, lexicon):
        vocabulary = vocabularies[row["doc"]]
        queries = {kind: Counter(extract_terms(sentence)) for kind in NLI_PAIR_KINDS}
        nli_hypotheses = dict.fromkeys(NLI_PAIR_KINDS, join_words(sentence))
        overlap = vocabulary.compute_overlap([], sentence, sentence)
        if relation:
            relation_query = _build_relation_query(relation, sentence)
            queries |= {"relation": relation_query, "event": relation_query}
            nli_hypotheses |= {
                "relation": generate_proposition(relation),
                "event": generate_proposition(relation, True),
            }
            overlap = vocabulary.compute_overlap(
                [relation.predicate], relation.argument_words, sentence
            )
        focus_premise = join_words(_select_focus_premise(texts[row["doc"]], row))
        hedged = _is_hedged_in_text(texts[row["doc"]], row["predicate_token"], relation)
        for kind in NLI_PAIR_KINDS:
            premise = focus_premise or vocabulary.index.select_premise(
                queries[kind], _MAX_PREMISE_WORDS[kind]
            )
            nli_pair = _make_nli_pair(premise, nli_hypotheses[kind])
            records.append((row["instance"], kind, hedged, *map(float, overlap), *nli_pair))
    return pl.DataFrame(records, NLI_PAIRS, orient="row")


def build_plain_nli_pairs(pairs: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Return the plain baseline's NLI pairs: the Text's focus, and the whole Hypothesis."""
    rows = pairs.drop_nulls(["text_doc", "hypothesis_doc"])
    passages = build_passages(tokens, pl.concat([rows["text_doc"], rows["hypothesis_doc"]]))
    records = []
    for row in rows.select(*PAIR, *FOCUS, "text_doc", "hypothesis_doc").iter_rows(named=True):
        text, hypothesis = (passages[row[doc]] for doc in ("text_doc", "hypothesis_doc"))
        nli_pair = _make_nli_pair(
            join_words(_select_focus_words(text, row)), join_words(hypothesis.words)
        )
        records.append((row["file"], row["pair_id"], *nli_pair))
    return pl.DataFrame(records, dict.fromkeys(PAIR, pl.String()) | _PAIR_SCHEMA, orient="row")


def _make_nli_pair(premise: str, claim: str) -> tuple[int, str, str]:
    model_input = (separate_number_forms(premise), separate_number_forms(claim))
    return hash_text(repr(model_input)), premise, claim


def _build_relation_query(relation: Relation, sentence: list[Word]) -> Counter[str]:
    """Weight the two head words most, then the argument's other words, then the sentence's."""
    phrases = extract_terms([relation.predicate, *relation.argument_words])
    return Counter([*extract_terms(sentence), *phrases, *phrases, *extract_terms(relation.heads)])


def _is_hedged_in_text(text: Passage, candidate: int | None, relation: Relation | None) -> bool:
    """Return whether the Text hedges the event that the Hypothesis asserts."""
    if relation is None or candidate is None:
        return False
    tree, predicate = relation.hypothesis, relation.predicate
    # A noun asserts nothing by itself: "opposes the sale".
    asserts = predicate.upos == "VERB" or tree.get_children(predicate, "cop")
    return (
        bool(asserts) and not is_hedged(tree, predicate) and is_hedged(text, text.words[candidate])
    )


def _select_focus_words(text: Passage, row: dict[str, Any]) -> list[Word]:
    return [word for word in text.words if row["focus_start"] <= word.start < row["focus_end"]]


def _select_focus_premise(text: Passage, row: dict[str, Any]) -> list[Word]:
    """Return the focus and the argument's sentence, as in RTE-6; or [] if all the Text is focus."""
    ends = text.words[:1] + text.words[-1:]
    if all(row["focus_start"] <= word.start < row["focus_end"] for word in ends):
        return []
    return sorted(
        {*_select_focus_words(text, row), *text.get_sentence(text.words[row["argument_token"]])}
    )
