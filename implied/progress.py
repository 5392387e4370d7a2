"""Show a progress bar for long-running loops."""

import sys
import threading
from collections.abc import Iterable, Iterator

from tqdm import tqdm

_DELAY_SECONDS = 15


class _ProgressBar(tqdm):  # type: ignore[misc]
    _lock = threading.RLock()  # tqdm's own lock would fix the start method of multiprocessing
    monitor_interval = 0


def track_progress[T](steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield `steps`, with a progress bar on the terminal once `_DELAY_SECONDS` have elapsed."""
    # In a job, `sys.stderr` is redirected to the log file.
    yield from _ProgressBar(
        steps,
        description,
        total,
        file=sys.__stderr__,
        delay=_DELAY_SECONDS,
        leave=False,
        disable=None,
    )
