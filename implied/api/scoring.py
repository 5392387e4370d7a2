"""The stages from text to probabilities: parsing, model inputs, prediction and adjustment."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from implied.datasets.documents import Document, build_document_table
from implied.download.cache import DEFAULT_CHANNEL, fetch_resource
from implied.errors import ImpliedError
from implied.features.evidence import Evidence
from implied.features.sets import PAPER
from implied.features.table import compute_feature_table
from implied.models.encoder.encodings import encode_instances
from implied.models.encoder.outputs import ENCODINGS, NLI_SCORES, Outputs, StoredModel
from implied.models.neural.adjustment import adjust_relation_probability
from implied.models.neural.context_features import compute_context_features
from implied.models.neural.hypothesis_features import compute_hypothesis_features
from implied.models.neural.nli_pairs import NLI_PAIRS, build_relation_nli_pairs
from implied.models.storage.card import CHECKER, CHECKER_MODEL, RECOGNIZER
from implied.models.storage.model import EMPTY_CORPUS, Model
from implied.models.storage.pretrained_paths import locate_pretrained_model
from implied.syntax.parsing.parsers import ParserChoice, parse_documents
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nomlex import read_nomlex
lazy from implied.models.checker.estimator import Checker
lazy from implied.models.checker.scoring import ClaimScorer


class Resources(NamedTuple):
    """The download cache and channel, and the user's copies of the pretrained models, if any."""

    cache: Path
    channel: str = DEFAULT_CHANNEL
    encoder: str | None = None
    nli_model: str | None = None
    checker_model: str | None = None


class Parsed(NamedTuple):
    """The token table, its explicit relations, and the lexicon that they were extracted with."""

    tokens: pl.DataFrame
    relations: pl.DataFrame
    lexicon: pl.DataFrame


class ModelInputs(NamedTuple):
    """The arguments of `RelationEstimator.build_examples`."""

    table: pl.DataFrame
    word_shards: tuple[pl.DataFrame, ...] = ()
    link_shards: tuple[pl.DataFrame, ...] = ()


class Scoring:
    """Applies `model`. Each `store` argument is a directory with the parse and output stores.

    The parser, the pretrained models and the estimators are loaded once, on first use.
    """

    def __init__(self, model: Model, parser: ParserChoice, resources: Resources) -> None:
        self.model, self.parser, self._resources = model, parser, resources
        self._pretrained: dict[object, StoredModel] = {}
        self.computed_counts = {"parses": 0, "encodings": 0, "NLI scores": 0, "claims": 0}
        self.verified_parse_count = 0

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the configuration only. The copy loads its own models on first use."""
        return Scoring, (self.model, replace(self.parser), self._resources)

    def parse_passages(self, documents: list[Document], store: Path) -> Parsed:
        """Parse `documents` and extract their relations."""
        return self.extract_relations(self.parse_documents(build_document_table(documents), store))

    def parse_documents(self, documents: pl.DataFrame, store: Path) -> pl.DataFrame:
        """Return the token table of a document table."""
        tokens, counts = parse_documents(documents, store / "parses", self.parser)
        self.computed_counts["parses"] += counts.parsed
        self.verified_parse_count += counts.verified
        return tokens

    def extract_relations(self, tokens: pl.DataFrame) -> Parsed:
        """Extract with the model's lexicon."""
        return Parsed(tokens, extract_relations(tokens, self._lexicon), self._lexicon)

    def build_evidence(self, instances: pl.DataFrame, parsed: Parsed) -> Evidence:
        """Combine `instances` and their parses with the model's corpus statistics."""
        return Evidence(instances, *parsed, self.model.corpus or EMPTY_CORPUS)

    def build_nli_pairs(
        self, rows: pl.DataFrame, pairs: pl.DataFrame, parsed: Parsed
    ) -> pl.DataFrame:
        """Return the `NLI_PAIRS` of the alignment `rows` that have a Hypothesis."""
        if not self._reads_hypotheses and (rows["status"] != "instance").any():
            raise ImpliedError(
                f"{self._model_name} was trained without Hypotheses, so it can only discover, or "
                "score marked pairs. Add rte1-3 or qasem to its `train_on`."
            )
        return build_relation_nli_pairs(rows, pairs, parsed.tokens, parsed.lexicon)

    def compute_inputs(
        self, rows: pl.DataFrame, evidence: Evidence, nli_pairs: pl.DataFrame | None, store: Path
    ) -> ModelInputs:
        """Add the recogniser's features to alignment `rows`. `evidence` covers their instances."""
        table = _join_columns(rows, compute_feature_table(evidence, PAPER))
        if self.model.card[RECOGNIZER] != "neural":
            return ModelInputs(table)
        if nli_pairs is None or not self._reads_hypotheses:
            nli_pairs = NLI_PAIRS.to_frame()
        nli_scores = NLI_SCORES.to_frame()
        if len(nli_pairs):
            get_scores = self.get_pretrained("nli_model").get_nli_scores
            nli_scores = self.run_cached("NLI scores", get_scores, nli_pairs, store)

        def encode(requests: pl.DataFrame) -> pl.DataFrame:
            if requests.is_empty():
                return ENCODINGS.to_frame()
            get_encodings = self.get_pretrained("encoder").get_encodings
            return self.run_cached("encodings", get_encodings, requests, store)

        table = _join_columns(table, compute_context_features(evidence))
        table = _join_columns(table, compute_hypothesis_features(table, nli_pairs, nli_scores))
        words, links = encode_instances(evidence.instances, evidence.tokens, encode)
        return ModelInputs(table, (words,), (links,))

    def score_relations(
        self, rows: pl.DataFrame, evidence: Evidence, nli_pairs: pl.DataFrame | None, store: Path
    ) -> pl.DataFrame:
        """Return `rows` with `probability`. The arguments are those of `compute_inputs`."""
        if rows.is_empty():
            return rows.with_columns(probability=pl.lit(None, pl.Float64))
        estimator = self.model.get_estimator()
        inputs = self.compute_inputs(rows, evidence, nli_pairs, store)
        names = (name for group in estimator.columns.values() for name in group)
        if unknown := [name for name in names if name not in inputs.table.columns]:
            raise ImpliedError(
                f"{self._model_name} reads `{unknown[0]}`, which this version of implied does not "
                "compute. Upgrade it."
            )
        predicted = estimator.predict_proba(estimator.build_examples(*inputs), np.arange(len(rows)))
        table = inputs.table.with_columns(probability=pl.Series(predicted))
        return rows.with_columns(probability=self._adjust_probabilities(table))

    def get_pretrained(self, use: str) -> StoredModel:
        """Return the `encoder`, `nli_model` or `checker_model`. Each model is loaded once."""
        card, copy = self.model.card, getattr(self._resources, use)
        name, sha256 = card[use]["name"], card[use]["sha256"]
        if (key := (name, sha256, copy)) not in self._pretrained:
            directory = locate_pretrained_model(card, use, self._resources.cache, copy)
            self._pretrained[key] = StoredModel(name, sha256, directory, self.parser.gpu)
        return self._pretrained[key]

    @cached_property
    def claim_scorer(self) -> ClaimScorer:
        """The scorer of the model's checker, which it must have."""
        checker: Checker = self.model.get_estimator(CHECKER)
        return checker.make_scorer(self.get_pretrained(CHECKER_MODEL))

    def run_cached(
        self,
        counter: str,
        get_outputs: Callable[[pl.DataFrame, Path], Outputs],
        requests: pl.DataFrame,
        store: Path,
    ) -> pl.DataFrame:
        """Call `get_outputs` on the output store, and add to `computed_counts[counter]`."""
        outputs, computed_count = get_outputs(requests, store / "outputs")
        self.computed_counts[counter] += computed_count
        return outputs

    def _adjust_probabilities(self, table: pl.DataFrame) -> pl.Series:
        """Apply the rules that follow the estimator. Cross-validation does not include them."""
        if self.model.card[RECOGNIZER] == "neural":
            return table.select(adjust_relation_probability(pl.col("probability"))).to_series()
        # The forest is trained on instances only. Any other relation holds if it is explicit.
        is_explicit = (pl.col("status") == "explicit").cast(pl.Float64)
        adjusted = pl.when(status="instance").then("probability").otherwise(is_explicit)
        return table.select(adjusted).to_series()

    @property
    def _reads_hypotheses(self) -> bool:
        return bool(self.model.card.get("hypotheses", True))

    @property
    def _model_name(self) -> str:
        return f"The model in {self.model.directory}" if self.model.directory else "The model"

    @cached_property
    def _lexicon(self) -> pl.DataFrame:
        if self.model.lexicon is not None:
            return self.model.lexicon.collect()
        cache, channel, *_ = self._resources
        return read_nomlex(fetch_resource("nomlex-plus", cache, channel))


def _join_columns(rows: pl.DataFrame, columns: pl.DataFrame) -> pl.DataFrame:
    return rows.join(columns, on="instance", how="left", maintain_order="left")
