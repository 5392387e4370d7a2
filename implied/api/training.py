"""Train a model from Python."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from implied.api.arguments import OptionalPath, check_choice, check_integer, resolve_path
from implied.api.checker_training import fine_tune_checker
from implied.api.concurrency import check_fork_safety, run_with_store
from implied.api.frames import build_frame
from implied.api.pairs import check_passage
from implied.api.parser_selection import locate_parser, select_parser
from implied.api.scoring import Resources, Scoring
from implied.datasets.columns import LABEL_COLUMNS, TEXT_SPANS
from implied.datasets.groups import assign_groups
from implied.datasets.marked import SPAN_COLUMNS, parse_marked_labels, parse_marked_pairs
from implied.datasets.pairs import build_pair_table, list_passages
from implied.datasets.user_responses import list_records, parse_responses
from implied.download.cache import get_default_cache
from implied.download.hub import SIZES, fetch_model, is_hub_name
from implied.download.model_files import check_encoder, compute_checksums
from implied.errors import ImpliedError
from implied.features.instances.annotated_spans import build_annotated_instances
from implied.files.columns import PASSAGES, format_column_names, normalize_column_name
from implied.models.pool import Pool
from implied.models.storage.card import CHECKER_MODEL, RECOGNIZER, SHIPPED, Card
from implied.models.storage.model import Model, get_estimator_type
from implied.models.storage.pretrained_paths import register_pretrained
from implied.models.training import Training, describe_source, describe_training_data

LabelledRows = pl.DataFrame | pl.LazyFrame | Iterable[Mapping[str, Any]]

_SOURCE = "rows"  # names the data in error messages and in the card
_REQUIRED_COLUMNS = ["text", *TEXT_SPANS, "label"]
_COLUMNS = [*PASSAGES, *SPAN_COLUMNS, *LABEL_COLUMNS, "group"]


def train_recognizer(
    rows: LabelledRows,
    recognizer: str = "neural",
    *,
    seed: int = 0,
    encoder: OptionalPath = None,
    nli_model: OptionalPath = None,
    parser: str = "spacy",
    parser_model: str | None = None,
    stanza_models: OptionalPath = None,
    gpu: bool = False,
    store: OptionalPath = None,
    cache: OptionalPath = None,
) -> Model:
    """Train on labelled rows, with no corpus. Pass the result to `Recognizer`, or `save` it.

    rows: a frame or dicts. Marked instances (`text`, `predicate_start`, `predicate_end`,
        `argument_start`, `argument_end`, `label`) train a relation recogniser. Responses (`text`,
        `hypothesis`, optionally `question`, and `label` or `spans`) fine-tune the shipped checker,
        or train a new checker if `nli_model` or `encoder` is set.
    recognizer: "neural", or "paper" for the paper's random forest.
    encoder, nli_model: "small", "base", "large", a name on the hub or a directory. By default,
        `encoder` is "base" and `nli_model` is the `encoder`. The forest uses neither.

    The other arguments are those of `Recognizer`.
    """
    check_choice("recognizer", recognizer, ["neural", "paper"])
    check_choice("gpu", gpu, [True, False])
    check_integer("seed", seed, 0)
    store, stanza_models = (
        resolve_path("store", store),
        resolve_path("stanza_models", stanza_models),
    )
    cache = Path(resolve_path("cache", cache) or get_default_cache())
    parser, parser_model = select_parser({}, parser, parser_model, stanza_models)
    check_fork_safety()
    records = list_records(rows)
    if _are_responses(records):
        if recognizer == "paper":
            raise ImpliedError(
                "recognizer='paper' needs marked instances, but `rows` has no `predicate_start`."
            )
        responses, source = parse_responses(records), nli_model or encoder
        entry = _fetch_pretrained(CHECKER_MODEL, source, cache) if source else None
        shipped, resources = Model.load(SHIPPED), Resources(cache)
        return run_with_store(
            store,
            lambda path: fine_tune_checker(
                shipped, responses, resources, path, int(seed), gpu, entry
            ),
        )
    pairs, spans, labels = _parse_rows(records)
    pool = Pool([labels])
    trainable = pool.get_trainable_indices(include_primary=True)
    card = {
        RECOGNIZER: recognizer,
        "corpus": "none",
        "nomlex": "nomlex-plus",
        "parser": parser,
        "parser_model": parser_model,
        "local_stanza_models": parser == "stanza" and bool(stanza_models),
        "trained_on": describe_training_data(
            pool, trainable, [describe_source(_SOURCE, "table", labels)]
        ),
    }
    if recognizer == "neural":
        card["encoder"] = card["nli_model"] = _fetch_pretrained("encoder", encoder or "base", cache)
        if nli_model:
            card["nli_model"] = _fetch_pretrained("nli_model", nli_model, cache)

    def train(store_directory: Path) -> Model:
        parser_choice = locate_parser(parser, parser_model, stanza_models, cache, gpu)
        scoring = Scoring(Model(card, {}), parser_choice, Resources(cache))
        parsed = scoring.parse_passages(list(list_passages(pairs)), store_directory)
        instances = build_annotated_instances(pairs, spans, parsed.tokens, parsed.lexicon)
        nli_pairs = scoring.build_nli_pairs(instances, pairs, parsed)
        evidence = scoring.build_evidence(instances, parsed)
        inputs = scoring.compute_inputs(instances, evidence, nli_pairs, store_directory)
        estimator_type: Any = get_estimator_type(recognizer)
        estimator = estimator_type(seed=int(seed))
        return Model(card, {RECOGNIZER: Training(estimator, pool, *inputs).fit(trainable)})

    return run_with_store(store, train)


def _are_responses(records: list[Any]) -> bool:
    names = {
        normalize_column_name(str(name)) for r in records if isinstance(r, Mapping) for name in r
    }
    return bool(names) and names.isdisjoint(TEXT_SPANS)


def _parse_rows(rows: LabelledRows) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Return the pairs, their annotated spans, and their groups and labels, row for row."""
    table = build_frame(rows, ["text"], _COLUMNS[1:], _SOURCE)
    if missing := [name for name in _REQUIRED_COLUMNS if name not in table.columns]:
        raise ImpliedError(
            f"{_SOURCE} has no column `{missing[0]}`; it has {format_column_names(table.columns)}. "
            f"It needs {', '.join(_REQUIRED_COLUMNS)}."
        )
    table = table.select(name for name in ("id", *_COLUMNS) if name in table.columns)
    table = table.cast(pl.String).fill_null("")
    table = table.with_columns(pl.exclude("id", *PASSAGES).str.strip_chars())
    records = [(row["id"], f"{_SOURCE}, id {row['id']}", row) for row in table.to_dicts()]
    for _, location, row in records:
        for name in PASSAGES:
            check_passage(name, row.get(name, ""), f"{location}: ")
    pair_list, spans = parse_marked_pairs(_SOURCE, records)
    labels = parse_marked_labels(_SOURCE, records)
    if labels["label"].n_unique() < 2:
        raise ImpliedError(
            f"Training needs both Yes and No in `label`, but {_SOURCE} has "
            f"{labels['label'].sum()} Yes and {(~labels['label']).sum()} No."
        )
    pairs = assign_groups(build_pair_table(pair_list))
    labels = pairs.join(labels, on=["file", "pair_id"], how="left", maintain_order="left")
    return pairs, spans, labels.with_row_index("instance")


def _fetch_pretrained(use: str, source: OptionalPath, cache: Path) -> Card:
    """Download the model `source` unless it is a directory, and return its entry for the card."""
    if isinstance(source, str) and is_hub_name(source):
        name = SIZES.get(source, source)
    elif not Path(name := str(resolve_path(use, source))).is_dir():
        raise ImpliedError(f"`{use}` is '{source}', which is no size, hub name or directory.")
    directory = fetch_model(name, cache)
    checksum = compute_checksums(directory)[0]
    if use == "encoder":
        check_encoder(directory)
    return register_pretrained(name, checksum, cache)
