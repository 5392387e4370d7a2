"""Make inference safe under threads and `fork`."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from implied.acceleration.onednn import use_single_thread
from implied.errors import ImpliedError

# One lock for all recognizers: besides their own caches and tokenizers, they share global state
# of PyTorch, such as the default dtype that Transformers swaps while it loads a model.
_INFERENCE_LOCK = threading.RLock()


@dataclass
class _ProcessState:
    polars_pid: int | None = None  # the process in which Polars' thread pool is known to run
    inherited_torch: bool = False  # PyTorch was imported before this process was forked


_STATE = _ProcessState()


def check_fork_safety() -> None:
    """Raise if Polars would deadlock in this process. Call this before any use of Polars."""
    if _STATE.polars_pid not in {None, os.getpid()}:
        raise ImpliedError(
            "This process was forked after its parent used a Recognizer or Polars, whose threads "
            "do not survive a fork. Use the start method 'spawn' or 'forkserver', as in "
            "multiprocessing.get_context('spawn'). A Recognizer can be passed to such a process."
        )
    _STATE.polars_pid = os.getpid()


def run_with_store[T](store: str | None, function: Callable[[Path], T]) -> T:
    """Call `function` with `store`, or else a temporary directory, in one thread at a time.

    This is no context manager, since an interrupt in `__enter__` could leave the lock held.
    """
    # An inherited OpenMP thread pool deadlocks, and PyTorch does not use it with one thread.
    with (
        TemporaryDirectory(prefix="implied-") as temporary_directory,
        _INFERENCE_LOCK,
        use_single_thread() if _STATE.inherited_torch else nullcontext(),
    ):
        return function(Path(store or temporary_directory))


def _detect_polars_threads() -> None:
    """Detect the caller's own use of Polars, on systems with /proc."""
    for name_path in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):  # the thread has exited
            if name_path.read_bytes().startswith((b"polars-0", b"async-executor")):
                _STATE.polars_pid = os.getpid()


def _detect_inherited_torch() -> None:
    _STATE.inherited_torch = sys.modules.get("torch") is not None


if sys.platform != "win32":
    os.register_at_fork(before=_detect_polars_threads, after_in_child=_detect_inherited_torch)
