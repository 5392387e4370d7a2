"""Cache the outputs of pretrained models in a store, by request key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from implied.files.store import Compute, Store

# These import PyTorch, which takes seconds.
lazy from implied.models.encoder.entailment import EntailmentScorer
lazy from implied.models.encoder.pretrained import PretrainedModel
lazy from implied.models.encoder.word_encoder import WordEncoder

FORMAT = 1
SEGMENT_CHARACTERS = 200_000

# Increment a version when that output changes by more than rounding. Stored outputs of other
# versions are then not used. tests/models/test_golden_outputs.py holds the output of each version.
OUTPUT_VERSIONS = frozendict(encoder=1, nli=1, checker=1)

# The keys of release 0.1.0, as in implied/syntax/parsing/versions.py.
_RELEASED_CODE_DIGESTS = frozendict(
    {
        ("encoder", 1): (
            "8000073afe36c454",
            "b7f2b07614aabb4d",
            "195624b0eaa135fb",
            "6b7ff173479e8335",
        ),
        ("nli", 1): (
            "c51ad23d93720fc9",
            "64b9fa808a86d1cf",
            "640b4b732a40b722",
            "5db6326e7a35823a",
        ),
    }
)

NLI_SCORES = pl.Schema({"key": pl.UInt64, "entailment": pl.Float32, "contradiction": pl.Float32})
ENCODINGS = pl.Schema({"key": pl.UInt64, "vectors": pl.Binary, "attention": pl.Binary})

Outputs = tuple[pl.DataFrame, int]  # a row per distinct key, and the count of computed rows


@dataclass(frozen=True)
class StoredModel:
    """A pretrained model that is loaded only when the store lacks a requested output."""

    name: str
    sha256: str
    directory: Path
    gpu: bool
    former_checksums: tuple[str, ...] = ()  # values of `sha256` in release 0.1.0

    def get_encodings(self, requests: pl.DataFrame, store_root: Path) -> Outputs:
        """Return the `ENCODINGS` for the `requests` of `encode_instances`."""
        return self.get_outputs(
            "encoder", ENCODINGS, requests, store_root, lambda: WordEncoder(self.pretrained)
        )

    def get_nli_scores(self, nli_pairs: pl.DataFrame, store_root: Path) -> Outputs:
        """Return the `NLI_SCORES` for rows of `key`, `premise` and `claim`."""
        requests = nli_pairs.with_columns(text="premise")
        return self.get_outputs(
            "nli", NLI_SCORES, requests, store_root, lambda: EntailmentScorer(self.pretrained)
        )

    def get_outputs(
        self,
        use: str,
        schema: pl.Schema,
        requests: pl.DataFrame,
        store_root: Path,
        load: Callable[[], Compute],
        **dependencies: str,
    ) -> Outputs:
        """Return the outputs for `requests`, computing and storing those that are missing.

        use: a key of `OUTPUT_VERSIONS`.
        requests: `key`, which hashes the whole input; `text`, which sizes batches; other inputs.
        load: returns a function from requests to the columns of `schema` after `key`, row for row.
        dependencies: whatever else the outputs depend on, such as an adapter's checksum.
        """
        description = {
            "use": use,
            "model": Path(self.name).name,
            "sha256": self.sha256,
            "output version": OUTPUT_VERSIONS[use],
            **dependencies,
        }
        former_values = {
            "use": [use],
            "sha256": [self.sha256, *self.former_checksums],
            "code": _RELEASED_CODE_DIGESTS.get((use, OUTPUT_VERSIONS[use]), ()),
        }
        root = store_root / f"v{FORMAT}"
        store = Store(root, description, "model.json", schema, SEGMENT_CHARACTERS, former_values)

        def load_keyed() -> Compute:
            compute = load()
            return lambda batch: batch.select("key").hstack(compute(batch))

        computed_keys = store.fill(requests, load_keyed)
        return store.read_rows(requests["key"]), len(computed_keys)

    @cached_property
    def pretrained(self) -> PretrainedModel:
        """The loaded model, which all uses share."""
        return PretrainedModel(self.directory, self.gpu)
