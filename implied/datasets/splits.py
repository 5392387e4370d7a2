"""Infer a file's split from its name."""

import re


def infer_split(name: str) -> str | None:
    """Return "dev" or "test" by the last of "dev", "train" and "test" in `name`, or None."""
    matches = re.findall(r"(?<![a-z])(dev|train|test)", name.lower())
    return None if not matches else "test" if matches[-1] == "test" else "dev"
