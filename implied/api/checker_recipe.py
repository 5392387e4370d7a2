"""The data and the weighting from which the shipped checker is trained."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import polars as pl

from implied.datasets.documents import Document, build_document_table, hash_text
from implied.datasets.responses import Response
from implied.datasets.written import read_written_responses
from implied.errors import ImpliedError
from implied.models.checker.estimator import TrainingSet, get_partition
from implied.models.checker.perturbations import Sentence, perturb_sentences
from implied.models.checker.statements import split_statements
from implied.models.storage.card import Card
from implied.syntax.passages import build_passages

# By data set and domain: the sampling rates of supported and of unsupported claims, which fit one
# epoch into an hour of one core, and the weight in the calibration.
SOURCES = frozendict(
    {
        ("ragtruth", "summary"): (0.7, 2, 2),
        ("ragtruth", "qa"): (0.5, 1.5, 2),
        ("ragtruth", "data2txt"): (0.08, 0.4, 0),
        ("bump", None): (0.8, 0.8, 1),
        ("defacto", None): (0.33, 0.33, 0),
        ("summedits", None): (0.3, 0.17, 0),
        ("qasem", None): (2, 2, 0),
        ("rte1-3", None): (0.7, 0.7, 0),
    }
)
# The data sets have 25% to 70% unsupported responses. Each is reweighted to this fraction, so that
# the calibration does not take a Hypothesis's length for a sign of its data set.
CALIBRATION_PRIOR = 0.45
_PERTURBED_SOURCES = [
    ("ragtruth", "summary"),
    ("bump", None),
    ("defacto", None),
    ("summedits", None),
]
_PERTURBED_COUNT = 350


def build_training_sets(
    responses: Mapping[str, Sequence[Response]],
    written_directory: Path,
    parse: Callable[[pl.DataFrame], pl.DataFrame],
) -> dict[str, TrainingSet]:
    """Combine the `responses` of each data set in `SOURCES` with written and perturbed ones.

    `parse` maps a document table to its token table. The test partition is left out.
    """
    for name, _ in SOURCES:
        if name not in responses:
            raise ImpliedError(f"The recipe needs {name}. Add it to `responses`, or unset that.")
    sets = {
        (name, domain): TrainingSet(
            [r for r in responses[name] if r.trainable and domain in (None, r.domain)],
            *weights,
            CALIBRATION_PRIOR,
        )
        for (name, domain), weights in SOURCES.items()
    }
    articles = {response.text for data in sets.values() for response in data.responses}
    summaries = list(read_written_responses(written_directory / "summaries.jsonl", articles))
    invented = list(read_written_responses(written_directory / "invented.jsonl"))
    originals = [response for source in _PERTURBED_SOURCES for response in sets[source].responses]
    perturbed = list(
        perturb_sentences(_parse_sentences(originals, parse), _PERTURBED_COUNT, seed=0)
    )
    named = {" ".join(filter(None, source)): data for source, data in sets.items()} | {
        "model-written summaries": TrainingSet(summaries, 0.5, 0.5, 0),
        "model-written texts": TrainingSet(invented, 0.6, 0.6, 1, CALIBRATION_PRIOR),
        "perturbed sentences": TrainingSet(perturbed, calibration_weight=0),
    }
    return {
        name: data._replace(
            responses=[r for r in data.responses if get_partition(r.text) != "test"]
        )
        for name, data in named.items()
    }


def describe_training_sets(training_sets: Mapping[str, TrainingSet]) -> list[Card]:
    """Return the card's `checker_trained_on`."""
    return [{"data": name, "responses": len(s.responses)} for name, s in training_sets.items()]


def _parse_sentences(
    responses: Sequence[Response], parse: Callable[[pl.DataFrame], pl.DataFrame]
) -> list[Sentence]:
    """Parse the distinct full sentences of the supported `responses`."""
    sentences = dict.fromkeys(
        (response.text, statement.text)
        for response in responses
        if response.supported
        for statement in split_statements(response.hypothesis, 400, is_response=True)
        if len(statement.text.split()) >= 6 and not statement.text.endswith(":")
    )
    documents = build_document_table(Document("", sentence) for _, sentence in sentences)
    parses = build_passages(parse(documents), documents["doc"])
    return [
        Sentence(Response(text, sentence, True), parses[hash_text(sentence)])
        for text, sentence in sentences
    ]
