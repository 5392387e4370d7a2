"""Read the labelled responses of a named data set, a copy of one, or a user's table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from implied.datasets.labels.reading import NORMALIZED_ID, read_labels
from implied.datasets.pairs import normalize_unicode
from implied.datasets.reading import read_dataset
from implied.datasets.registry import find_named_dataset, locate_source, match_dataset
from implied.datasets.responses import LabelledRelation, Response
from implied.datasets.user_responses import read_response_table
from implied.download.cache import DEFAULT_CHANNEL, get_default_cache
from implied.errors import ImpliedError
from implied.files.listing import list_files
from implied.files.rows import TABLE_KINDS, normalize_id
from implied.files.text import UTF_8

_WORD = re.compile(r"(?:\w\.){2,}|\d+(?:[.,:]\d+)+|\w+|.")


def read_responses(
    source: str | Path,
    cache: Path | None = None,
    channel: str = DEFAULT_CHANNEL,
    encoding: str = UTF_8,
    label_paths: Sequence[Path] = (),
) -> list[Response]:
    """Return the responses of `source`, including those that are not `trainable`.

    `source` is a download name ("ragtruth", or "ragtruth-qa" for one file), or the path of a file
    or directory; files may be compressed. For a data set that takes label files, `label_paths`
    selects the pairs that they label, and fills `relations`.
    """
    if isinstance(source, str) and (dataset := find_named_dataset(source)):
        names = list(dataset.packages) if source == dataset.name else [source]
        paths = [locate_source(name, cache or get_default_cache(), channel) for name in names]
    elif (path := Path(source).expanduser()).exists():
        files = (file for _, file in list_files(path))
        tables = [file for file in files if set(TABLE_KINDS) & set(map(str.lower, file.suffixes))]
        paths = tables or [path]
    else:
        raise ImpliedError(f"'{source}' is neither the name of a data set nor an existing path.")
    responses = [r for path in paths for r in _read_path(path, encoding, label_paths)]
    if not responses:
        raise ImpliedError(f"{source} contains no labelled responses.")
    return responses


def _read_path(path: Path, encoding: str, label_paths: Sequence[Path]) -> Iterable[Response]:
    dataset = match_dataset(path, encoding)
    if dataset is None or dataset.is_user_table:
        return read_response_table(path, encoding)
    if dataset.read_responses:
        return dataset.read_responses(path, encoding)
    if dataset.read_pairs and not dataset.is_self_labelled and not dataset.has_candidate_sentences:
        return _convert_pairs(path, label_paths)
    raise ImpliedError(f"{path} is {dataset.title}, which has no labelled responses.")


def _convert_pairs(path: Path, label_paths: Sequence[Path]) -> Iterator[Response]:
    """A label file stores only start offsets, so each span ends where `_WORD` does."""
    labels = defaultdict(list)
    for row in read_labels(dict.fromkeys(label_paths, UTF_8)).iter_rows(named=True):
        labels[row["file"], row[NORMALIZED_ID], row["text_hash"]].append(row)
    for pair in read_dataset([path])[0].iter_rows(named=True):
        key = normalize_unicode(pair["file"]), normalize_id(pair["pair_id"]), pair["text_hash"]
        hypothesis = pair["hypothesis"]
        relations = [
            LabelledRelation(predicate.span(), argument.span(), row["label"])
            for row in labels[key]
            if (predicate := _WORD.match(hypothesis, row["predicate_start"]))
            and (argument := _WORD.match(hypothesis, row["argument_start"]))
        ]
        if relations or (not label_paths and pair["entailed"] is not None):
            pair_id = f"{pair['file']}/{pair['pair_id']}"
            yield Response(
                pair["text"], hypothesis, pair["entailed"], relations=relations, id=pair_id
            )
