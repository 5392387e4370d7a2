"""Validate the scalar arguments of the Python interface."""

from collections.abc import Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path

from implied.errors import ImpliedError

OptionalPath = str | PathLike[str] | None


def check_threshold(threshold: object) -> None:
    """Raise unless `threshold` is a probability. NaN and booleans are not."""
    is_number = isinstance(threshold, Real) and not isinstance(threshold, bool)
    if not (is_number and 0 <= float(threshold) <= 1):  # type: ignore[arg-type]
        raise make_argument_error("threshold", threshold, "a number from 0 to 1")


def check_integer(name: str, value: object, minimum: int) -> None:
    """Raise unless `value` is an integer of at least `minimum`, and not a boolean."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise make_argument_error(name, value, f"an integer of at least {minimum}")


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    """Raise unless `value` is one of `choices`."""
    if value not in choices:
        raise make_argument_error(name, value, " or ".join(map(repr, choices)))


def resolve_path(name: str, path: object) -> str | None:
    """Return `path` as an absolute path, or None if it is unset."""
    if not isinstance(path, str | PathLike | None):
        raise make_argument_error(name, path, "a path or None")
    return str(Path(path).expanduser().resolve()) if path else None


def make_argument_error(name: str, value: object, expected: str) -> ImpliedError:
    """Return the error for the argument `name`, with `value` truncated."""
    return ImpliedError(f"`{name}` is {value!r:.50}. It must be {expected}.")
