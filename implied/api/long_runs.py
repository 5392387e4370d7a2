"""Account for the runs of non-space characters that cleaning replaces with a placeholder."""

import re
import string

from implied.errors import ImpliedError
from implied.syntax.cleaning import MAX_RUN

_LONG_RUN = re.compile(rf"(?<!\S)\S{{{MAX_RUN + 1},}}")
_PUNCTUATION = string.punctuation + "\u2018\u2019\u201c\u201d"


def find_long_runs(text: str) -> list[str]:
    """Return the runs that have content, without surrounding punctuation."""
    runs = _LONG_RUN.findall(text)
    return [run.strip(_PUNCTUATION) for run in runs if any(map(str.isalnum, run))]


def check_long_runs(text: str, hypothesis: str, text_offsets: list[int]) -> None:
    """Reject a run in `hypothesis` that `text` lacks, and a marked offset in a run of `text`."""
    problem = f"a run of over {MAX_RUN} characters without a space, which the models do not read"
    for run in find_long_runs(hypothesis):
        if run not in text or not re.search(rf"{re.escape(run)}(?!\w)", text):
            raise ImpliedError(
                f"`hypothesis` has {problem} and `text` does not contain: '{run[:30]}...'. "
                "Split or remove it."
            )
    for match in _LONG_RUN.finditer(text) if text_offsets else ():
        if any(match.start() <= offset < match.end() for offset in text_offsets):
            raise ImpliedError(f"A marked span of `text` starts in {problem}.")
