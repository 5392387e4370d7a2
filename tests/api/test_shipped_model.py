"""The model that ships, with the real pretrained models."""

import re

import pytest

from benchmarks.cases import score_cases
from implied import Recognizer
from implied.api.pairs import read_pairs
from implied.cli.formatting import format_assessment
from tests.support.workflow import ROOT

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def recognizer():
    return Recognizer()


def test_the_recorded_cases(recognizer):
    actual = score_cases(read_pairs(ROOT / "benchmarks/cases.tsv"), recognizer)
    assert actual["is_correct"].mean() >= 0.9


@pytest.mark.parametrize(
    "verb", ["refused to sell", "plans to sell", "agreed to sell", "could sell", "never sold"]
)
def test_no_part_of_an_event_that_did_not_happen_is_supported(recognizer, verb):
    actual = recognizer.predict([(f"Acme {verb} the mill.", "Acme sold the mill.")])
    assert actual["status"].to_list() == ["unsupported"] * 2


def test_relation_that_a_nominalization_implies_is_supported(recognizer):
    text = "Acme makes Zorb. The withdrawal hurt its shares."
    assessment = recognizer.assess([(text, "Acme withdrew Zorb.")])
    assert assessment.pairs["supported"].to_list() == [True]
    assert assessment.relations["status"].to_list() == ["implied"] * 2


def test_changed_number_outside_any_relation_is_a_span(recognizer):
    text = "Mara Quill, 41, opened a bakery in Leeds."
    spans = recognizer.assess([(text, text.replace("41", "63"))]).spans
    assert spans["span", "kind", "evidence"].rows() == [("63", "contradicted", text)]


def test_discover(recognizer):
    actual = recognizer.discover(
        ["A ferry sank off Batam. Police began an investigation of the owner."]
    )
    assert "Police" in actual.filter(predicate="investigation", rank=1)["argument"]


def test_the_readmes_example(recognizer):
    """Probabilities differ a little between processors, so the words alone are compared."""
    readme = (ROOT / "README.md").read_text()
    _, text, _, hypothesis, _ = readme.partition("$ implied check")[2].split('"', 4)
    lines = format_assessment(recognizer.assess([(text, hypothesis)])).splitlines()
    assert len(lines) > 1
    for line in lines:
        assert all(part in readme for part in re.split(r"[01]\.\d\d", line))
