"""Score whole Hypotheses with the checker: their words, and the relations that were extracted."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import polars as pl
from scipy.special import expit

from implied.api.results import CANDIDATE_SPANS
from implied.api.scoring import Parsed, Scoring
from implied.api.second_look import CheckedClaim, CheckedRelation
from implied.datasets.responses import Span
from implied.models.checker.claims import Claim, locate_relation
from implied.models.checker.scoring import ClaimLogits
from implied.models.checker.spans import decode_spans
from implied.models.propositions.hypotheses import iterate_hypothesis_relations
from implied.models.storage.card import CHECKER
from implied.syntax.cleaning import Piece

type Range = tuple[int, int]

_RELATION_SCORES = pl.Schema({"instance": pl.UInt32, "probability": pl.Float64, "claim": pl.String})


def check_pairs(
    pairs: pl.DataFrame,
    relations: pl.DataFrame,
    parsed: Parsed,
    plain_hypotheses: dict[int, Piece],
    scoring: Scoring,
    store: Path,
    recognize: Callable[[pl.DataFrame], pl.DataFrame],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the `probability` and `claim` of each of `relations`, and the `CANDIDATE_SPANS`.

    `pairs` has `row`, and the user's `text`, `hypothesis` and `question`. `relations` are alignment
    rows on the parses of `plain_hypotheses`, which are keyed by `row`. `recognize` adds the
    relation recogniser's `probability` to some of them.
    """
    ranges = _find_relation_ranges(relations, parsed, plain_hypotheses)
    scorer = scoring.claim_scorer
    calibration = scoring.model.get_estimator(CHECKER).calibration
    rows = pairs.sort("text").select("row", "text", "hypothesis", "question").rows()
    assigned = [
        _assign_relations(
            list(scorer.builder.build_claims(text, hypothesis, question or "")), ranges[row]
        )
        for row, text, hypothesis, question in rows
    ]
    requests = [claim.request for claims in assigned for claim, _ in claims]
    all_logits = iter(scorer.score_requests(requests, store / "outputs"))
    scoring.computed_counts["claims"] = scorer.computed_count
    results = []
    for (row, text, hypothesis, _), claims in zip(rows, assigned, strict=True):
        logits = [next(all_logits) for _ in claims]
        probabilities = calibration.compute_probabilities([x.unsupported for x in logits])
        for (claim, instances), claim_logits, probability in zip(
            claims, logits, probabilities.tolist(), strict=True
        ):
            decoded = {
                span: " ".join(text[evidence.start : evidence.end].split()) or None
                for span, evidence in decode_spans(claim, claim_logits, hypothesis)
            }
            checked = _summarize_claim(claim, claim_logits, probability, list(decoded), instances)
            results.append((row, claim.request.claim, decoded, checked))

    unstated = set(relations.filter(status="instance")["instance"])
    doubtful = [instance for *_, checked in results for instance in checked.list_doubtful(unstated)]
    recognized = recognize(relations.filter(pl.col("instance").is_in(doubtful)))
    reviewed = dict(recognized.select("instance", "probability").rows())
    scores, spans = [], []
    for row, sentence, decoded, checked in results:
        probability, relation_probabilities = checked.apply_review(reviewed)
        spans += [(row, *span, probability, quotation) for span, quotation in decoded.items()]
        for relation, own_probability in zip(
            checked.relations, relation_probabilities, strict=True
        ):
            scores.append((relation.instance, own_probability, sentence))
    return (
        pl.DataFrame(scores, _RELATION_SCORES, orient="row"),
        pl.DataFrame(spans, CANDIDATE_SPANS, orient="row"),
    )


def _summarize_claim(
    claim: Claim, logits: ClaimLogits, probability: float, spans: list[Span], instances: list[int]
) -> CheckedClaim:
    span_words = {word for span in spans for word in claim.find_words(span.start, span.end)}
    relations = []
    for instance, (predicate, first, last), logit in zip(
        instances, claim.request.relations, logits.relations, strict=True
    ):
        is_in_span = predicate in span_words or span_words >= set(range(first, last + 1))
        relations.append(
            CheckedRelation(instance, predicate, 0 if is_in_span else float(expit(-logit)))
        )
    return CheckedClaim(probability, span_words, relations)


def _find_relation_ranges(
    relations: pl.DataFrame, parsed: Parsed, plain_hypotheses: dict[int, Piece]
) -> dict[int, dict[int, tuple[Range, Range]]]:
    """Return the predicate's and the argument's span in the Hypothesis, by `row` and instance."""
    ranges: dict[int, dict[int, tuple[Range, Range]]] = defaultdict(dict)
    for row, sentence, relation in iterate_hypothesis_relations(
        relations, parsed.tokens, parsed.lexicon
    ):
        plain = plain_hypotheses[int(row["pair_id"])]
        words = relation.argument_words if relation else sentence
        ranges[int(row["pair_id"])][row["instance"]] = (
            plain.get_original_span(row["predicate_start"], row["predicate_end"]),
            plain.get_original_span(words[0].start, words[-1].end),
        )
    return ranges


def _assign_relations(
    claims: list[Claim], ranges: dict[int, tuple[Range, Range]]
) -> list[tuple[Claim, list[int]]]:
    """Add each relation to the request of the claim that has its predicate, and list their ids."""
    starts = [claim.word_spans[0][0] for claim in claims]
    located: list[dict[int, tuple[int, int, int]]] = [{} for _ in claims]
    for instance, (predicate, argument) in ranges.items() if claims else ():
        index = max(0, bisect_right(starts, predicate[0]) - 1)
        # The parser's sentence may be longer than the claim, and have the argument elsewhere.
        if indices := locate_relation(claims[index], predicate, argument) or locate_relation(
            claims[index], predicate, predicate
        ):
            located[index][instance] = indices
    return [
        (claim._replace(request=claim.request._replace(relations=list(own.values()))), list(own))
        for claim, own in zip(claims, located, strict=True)
    ]
