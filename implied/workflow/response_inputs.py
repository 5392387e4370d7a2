"""Read the labelled responses that the rules of the checker take."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from implied.api.checker_recipe import SOURCES
from implied.datasets.registry import match_dataset
from implied.datasets.response_reading import read_responses
from implied.datasets.responses import LabelledRelation, Response, Span
from implied.errors import ImpliedError
from implied.files.listing import list_files
from implied.models.checker.estimator import get_partition
from implied.workflow.jobs import Job

type ResponseSets = dict[str, list[Response]]


def read_sources(job: Job, label_paths: Sequence[Path] = ()) -> ResponseSets:
    """Read the param `sources`. A known data set is keyed by its name, any other by its file."""
    settings = job.params.settings
    sets: ResponseSets = defaultdict(list)
    for source in settings["sources"]:
        encoding = settings["encodings"].get(source, "utf-8")
        sets[_get_name(source, encoding)] += read_responses(
            source, Path(settings["cache"]), settings["channel"], encoding, label_paths
        )
    return dict(sets)


def select_unseen(sets: ResponseSets) -> ResponseSets:
    """Keep what the shipped checker was neither trained nor calibrated on, by set and domain."""
    training_names = {name for name, _ in SOURCES}
    unseen: ResponseSets = defaultdict(list)
    for name, responses in sets.items():
        for response in responses:
            may_be_seen = name in training_names and response.trainable
            if response.supported is None or (
                may_be_seen and get_partition(response.text) != "test"
            ):
                continue
            domain = response.domain if name == "ragtruth" or not response.trainable else ""
            unseen[f"{name} {domain}".strip()].append(response)
    if not unseen:
        raise ImpliedError("`responses` has no labelled response that the model has not seen.")
    return dict(unseen)


def write_response_sets(sets: ResponseSets, path: Path) -> None:
    """Write `sets` as JSON, for `read_response_sets`."""
    path.write_text(json.dumps(sets, default=dict), encoding="utf-8")


def read_response_sets(path: Path) -> ResponseSets:
    """Read the output of `write_response_sets`."""

    def restore_types(response: Response) -> Response:
        return response._replace(
            spans=[Span(*span) for span in response.spans],
            relations=[LabelledRelation(*relation) for relation in response.relations],
        )

    sets = json.loads(path.read_text(encoding="utf-8"))
    return {name: [restore_types(Response(*row)) for row in rows] for name, rows in sets.items()}


def _get_name(source: str, encoding: str) -> str:
    path = Path(source)
    if not path.is_absolute():
        return source if source in {name for name, _ in SOURCES} else source.partition("-")[0]
    files = (file for _, file in list_files(path) if "json" in file.name.lower())
    dataset = match_dataset(next(files, path), encoding)
    return dataset.name if dataset and not dataset.is_user_table else path.name
