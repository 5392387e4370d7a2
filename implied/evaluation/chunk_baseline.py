"""The checker's baseline: an NLI model on each sentence against each chunk of the Text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl
from scipy.special import expit

from implied.datasets.documents import hash_text
from implied.datasets.responses import Response
from implied.models.checker.statements import split_statements
from implied.models.encoder.outputs import StoredModel
lazy from implied.models.encoder.pretrained import load_tokenizer

_CHUNK_TOKENS = 400
_MAX_SENTENCE_CHARACTERS = 400


def score_sentences_by_chunks(
    responses: Sequence[Response], nli_model: StoredModel, store_root: Path
) -> pl.DataFrame:
    """Return `item` (an index into `responses`), `start`, `end` and `probability` by sentence.

    A sentence has the entailment probability of its best chunk. Markup is removed, and sentences
    are split, as for the checker.
    """
    tokenizer, _ = load_tokenizer(nli_model.directory)
    chunks = {text: list(_split_chunks(text, tokenizer)) for text in {r.text for r in responses}}
    rows = [
        (
            item,
            int(sentence.piece.starts[0]),
            int(sentence.piece.ends[-1]),
            hash_text(repr((chunk, sentence.text))),
            chunk,
            sentence.text,
        )
        for item, response in enumerate(responses)
        for sentence in split_statements(response.hypothesis, _MAX_SENTENCE_CHARACTERS, True)
        for chunk in chunks[response.text]
    ]
    schema = dict.fromkeys(["item", "start", "end"], pl.Int64()) | {"key": pl.UInt64()}
    nli_pairs = pl.DataFrame(
        rows, schema | {"premise": pl.String(), "claim": pl.String()}, orient="row"
    )
    scores, _ = nli_model.get_nli_scores(nli_pairs, store_root)
    best = (
        nli_pairs.join(scores, on="key").group_by("item", "start", "end").agg(pl.max("entailment"))
    )
    probability = pl.Series(expit(best["entailment"].to_numpy()), dtype=pl.Float64)
    return best.select("item", "start", "end", probability=probability).sort("item", "start")


def _split_chunks(text: str, tokenizer: Any) -> Iterator[str]:
    """Yield runs of whole sentences of up to `_CHUNK_TOKENS`, which overlap by one sentence."""
    chunk: list[tuple[str, int]] = []
    for statement in split_statements(text, _MAX_SENTENCE_CHARACTERS):
        token_count = len(tokenizer.tokenize(statement.text))
        if chunk and sum(count for _, count in chunk) + token_count > _CHUNK_TOKENS:
            yield " ".join(sentence for sentence, _ in chunk)
            chunk = chunk[-1:]
        chunk.append((statement.text, token_count))
    if chunk:
        yield " ".join(sentence for sentence, _ in chunk)
