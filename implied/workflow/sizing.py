"""Choose each input's shard count. A shard costs seconds of start-up, and can use one core."""

import os
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from implied.errors import ImpliedError
from implied.files.listing import list_files
from implied.workflow.settings import Settings

SHARD_COUNTS_VARIABLE = "IMPLIED_SHARD_COUNTS"

_DOUBLING_BYTES = [500_000, 4_000_000, 16_000_000, 48_000_000]  # the count doubles at each
_DOWNLOAD_BYTES = {"reuters21578": 9_000_000, "none": 0}
_MIN_FILE_BYTES = 2_000  # bounds the number of files that are examined
_COMPRESSED = (".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst", ".zip", ".parquet", ".xlsx")


def resolve_shard_counts(settings: Settings, is_main_process: bool) -> dict[str, int]:
    """Return the shard count of each subdirectory of work/.

    The main process exports them to cluster jobs, by whose start the inputs may have another size.
    """
    if not is_main_process:
        entries = (entry.split(":") for entry in os.environ[SHARD_COUNTS_VARIABLE].split(","))
        return {kind: int(count) for kind, count in entries}
    if count := settings["shards"]:  # a corpus is far larger than the other inputs
        counts = dict.fromkeys(("dataset", "predict", "discover"), min(-(-count // 4), 16))
        counts["corpus"] = count
    else:
        parser_cost = 16 if settings["parser"] == "stanza" else 1
        counts = {
            "corpus": choose_shard_count(settings["corpus"], parser_cost),
            "dataset": 2,
            "predict": choose_shard_count([settings["pairs"]], 5),
            "discover": choose_shard_count(settings["documents"], 5),
        }
    os.environ[SHARD_COUNTS_VARIABLE] = ",".join(f"{kind}:{counts[kind]}" for kind in counts)
    return counts


def choose_shard_count(sources: list[str], relative_cost: int) -> int:
    """Return 1 to 16. `relative_cost` is the time per byte over the start-up time; spaCy's is 1."""
    count = 1
    for total_bytes in accumulate(size for source in sources for size in _estimate_sizes(source)):
        count = 2 ** bisect(_DOUBLING_BYTES, relative_cost * total_bytes)
        if relative_cost * total_bytes >= _DOUBLING_BYTES[-1]:
            break
    return count


def _estimate_sizes(source: str) -> Iterator[int]:
    if source in _DOWNLOAD_BYTES:
        yield _DOWNLOAD_BYTES[source]
        return
    with suppress(OSError, ImpliedError):  # the job that reads it reports the error
        for name, file in list_files(Path(source)):
            with suppress(OSError):
                factor = 4 if name.lower().endswith(_COMPRESSED) else 1
                yield max(_MIN_FILE_BYTES, file.stat().st_size * factor)
