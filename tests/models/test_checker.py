"""The checker's claims, spans, calibration and training, on a tiny random model."""

import numpy as np
import pytest

from implied.datasets.responses import Response, Span
from implied.download.model_files import compute_checksums
from implied.models.checker import training
from implied.models.checker.calibration import Calibration
from implied.models.checker.claims import ClaimBuilder, label_claims
from implied.models.checker.config import CheckerConfig
from implied.models.checker.estimator import Checker, TrainingSet, get_partition
from implied.models.checker.scoring import ClaimLogits
from implied.models.checker.spans import decode_spans
from implied.models.encoder.outputs import StoredModel

RESPONSES = [
    Response(f"It is {n}.", f"It is {word}.", word == n, [Span(6, 7, "absent")] * (word != n))
    for n in "abcdef"
    for word in (n, "z")
]
CONFIG = CheckerConfig(rank=2, frozen_fraction=0, epochs=10, batch_size=4, learning_rate=0.01)


def tokenize_words(texts, **_options):
    return {"input_ids": [text.split() for text in texts]}


def build_claims(text, hypothesis, question=""):
    return list(ClaimBuilder(tokenize_words, 512, 40).build_claims(text, hypothesis, question))


@pytest.fixture
def nli_model(tiny_model):
    return StoredModel("tiny", compute_checksums(tiny_model)[0], tiny_model, False)


def test_evidence_is_found_in_two_distant_sentences():
    filler = " ".join(f"Clerk {index} filed a report." for index in range(2000))
    text = f"{filler} Norvex owns the Turin plant. {filler} The Turin plant burned in May."
    (claim,) = build_claims(text, "A plant of Norvex burned.")
    assert "Norvex owns the Turin plant." in claim.request.evidence
    assert "The Turin plant burned in May." in claim.request.evidence
    assert len(claim.request.evidence.split()) <= 45


def test_question_and_antecedent_are_context():
    first, second = build_claims("A.", "In 1911. It was in May.", "When did it open?")
    assert first.request.nli_hypothesis == "When did it open? => In 1911."
    assert second.request.context == "When did it open? In 1911."


def test_gold_span_labels_its_words_and_only_its_claim():
    hypothesis = "It fell. **Zeta** bought it."
    response = Response("A.", hypothesis, False, [Span(11, 15, "contradicted")])
    first, second = label_claims(build_claims("A.", hypothesis), response)
    assert (first.sentence, first.words) == (0, [0, 0])
    assert (second.sentence, second.words, second.contradiction[0]) == (1, [1, 0, 0], 1)


def test_spans_have_original_offsets_kind_and_evidence():
    text, hypothesis = (
        "It rained. Acme bought a mill in May.",
        "**Zeta** bought a big mill in June.",
    )
    (claim,) = build_claims(text, hypothesis)
    words, contradiction = np.array([5.0, -5, -5, -5, -5, -5, 5]), np.array([1.0, *[-1] * 6])
    decoded = decode_spans(claim, ClaimLogits(5, words, contradiction, np.array([])), hypothesis)
    assert [(hypothesis[s.start : s.end], s.kind, text[e.start : e.end]) for s, e in decoded] == [
        ("Zeta", "contradicted", "Acme bought a mill in May."),
        ("June", "absent", "Acme bought a mill in May."),
    ]


def test_calibration_removes_the_effect_of_length():
    random = np.random.default_rng(0)
    supported = random.random(4000) < 0.5
    logits = [random.normal(size=random.choice([1, 20])) for _ in supported]
    for claims, label in zip(logits, supported, strict=True):
        claims[0] += 2 * (not label)
    calibration = Calibration.fit(logits, supported, np.ones(len(logits)))
    for length in (1, 20):
        scores = [min(calibration.compute_probabilities(x)) for x in logits if len(x) == length]
        assert np.mean(scores) == pytest.approx(0.5, abs=0.04)


def test_partition_ignores_case_and_spacing():
    texts = [f"Story {index} is here." for index in range(1000)]
    partitions = list(map(get_partition, texts))
    assert partitions == [get_partition(text.upper().replace(" ", " \n")) for text in texts]
    assert 160 < partitions.count("test") < 240


def test_training_learns_and_resumes_from_its_checkpoint(nli_model, tmp_path, monkeypatch):
    def fit(directory):
        return Checker(CONFIG).fit([TrainingSet(RESPONSES)], nli_model, tmp_path / directory)

    expected = fit("uninterrupted")
    scores = expected.predict_proba(RESPONSES, nli_model, tmp_path)
    assert scores[::2].mean() > scores[1::2].mean() + 0.2

    compute_loss, calls = training.compute_loss, []

    def interrupt_at_step_25(*arguments):
        calls.append(None)
        if len(calls) == 25:
            raise KeyboardInterrupt
        return compute_loss(*arguments)

    monkeypatch.setattr(training, "compute_loss", interrupt_at_step_25)
    with pytest.raises(KeyboardInterrupt):
        fit("interrupted")
    resumed = fit("interrupted")
    assert len(calls) == 25 + 10  # of 30 steps, the checkpoint has 20
    for name, weights in expected.weights.items():
        np.testing.assert_array_equal(resumed.weights[name], weights)
