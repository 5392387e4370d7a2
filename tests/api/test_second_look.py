"""Which claims the relation recogniser reviews, and how its probabilities are combined."""

import pytest

from implied.api.second_look import CheckedClaim, CheckedRelation

RELATIONS = [CheckedRelation(7, 1, 0), CheckedRelation(8, 1, 0), CheckedRelation(9, 4, 0.9)]


@pytest.mark.parametrize(
    ("probability", "span_words", "unstated", "expected"),
    [
        (0.3, {1}, {7, 8, 9}, [7, 8]),
        (0.1, {1}, {7, 8, 9}, []),
        (0.6, {1}, {7, 8, 9}, []),
        (0.3, {1, 2}, {7, 8, 9}, []),
        (0.3, {1}, {7, 9}, []),
    ],
)
def test_only_a_doubt_about_implied_predicates_is_reviewed(
    probability, span_words, unstated, expected
):
    assert CheckedClaim(probability, span_words, RELATIONS).list_doubtful(unstated) == expected


def test_weakest_reviewed_relation_decides_the_claim():
    claim = CheckedClaim(0.3, {1}, RELATIONS)
    assert claim.apply_review({7: 0.8, 8: 0.6}) == (0.6, [0.8, 0.6, 0.9])
    assert claim.apply_review({7: 0.8, 8: 0.1}) == (0.3, [0.8, 0.3, 0.9])
    assert claim.apply_review({}) == (0.3, [0.3, 0.3, 0.9])
