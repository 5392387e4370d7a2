"""Named sets of features. The paper's are fixed lists, so a new feature never changes them."""

from difflib import get_close_matches
from pathlib import Path
from runpy import run_path

from implied.errors import ImpliedError

# Importing a category's module declares its features.
from implied.features import (  # noqa: F401
    candidate_properties,
    local_discourse,
    relatedness,
    statistical_discourse,
)
from implied.features.registry import FEATURES, Feature

PAPER = [
    "cooccurring_predicate",
    "cooccurring_argument",
    "coreference",
    "last_known_location",
    "argument_prominence",
    "predicate_frequency",
    "argument_frequency",
    "definite_argument",
    "indefinite_argument",
    "quantified_predicate",
    "named_entity_mismatch",
    "predicate_argument_frequency",
    "sentence_distance",
    "mention_distance",
    "shared_head_predicate",
]
_CATEGORIES = dict.fromkeys(FEATURES[name].category for name in PAPER)

BUILT_IN = {
    "paper": PAPER,
    "prior_work": [PAPER[number - 1] for number in (5, 6, 8, 9, 10, 12, 13, 14, 15)],
    **{
        f"no_{category}": [name for name in PAPER if FEATURES[name].category != category]
        for category in _CATEGORIES
    },
}


def resolve_sets(configured: dict[str, list[str]]) -> dict[str, list[str]]:
    """The built-in sets and the user's, each as a list of features.

    An entry is a built-in set, a declared feature, or `file.py:function`.
    """
    sets = dict(BUILT_IN)
    for name, entries in configured.items():
        if name in BUILT_IN or name in {"majority", "neural", "nli", "nli_calibrated"}:
            raise ImpliedError(f"`feature_sets`: '{name}' is built in. Give your set another name.")
        features = [feature for entry in entries for feature in BUILT_IN.get(entry, [entry])]
        sets[name] = list(dict.fromkeys(features))
    return sets


def list_required_features(configured: dict[str, list[str]]) -> list[str]:
    """Return the distinct features of all sets, those of `PAPER` first."""
    sets = resolve_sets(configured).values()
    return list(dict.fromkeys(name for names in sets for name in names))


def get_feature_file(name: str) -> Path | None:
    """Return the path in a `file.py:function` name, or None for a built-in feature."""
    return Path(name.rpartition(":")[0]).expanduser() if ":" in name else None


def find_feature(name: str) -> Feature:
    """Return the built-in feature `name`, or load `file.py:function` by running the file."""
    if file := get_feature_file(name):
        if not file.is_file():
            raise ImpliedError(f"`feature_sets`: {file.absolute()} does not exist.")
        function = name.rpartition(":")[2]
        compute = run_path(str(file)).get(function)
        if not callable(compute):
            raise ImpliedError(f"`feature_sets`: {file} defines no function '{function}'.")
        return Feature("custom", compute)
    if name not in FEATURES:
        close_matches = get_close_matches(name, [*FEATURES, *BUILT_IN], n=1)
        hint = (
            f"Did you mean '{close_matches[0]}'?"
            if close_matches
            else "Name your own as file.py:function."
        )
        raise ImpliedError(f"`feature_sets`: there is no feature '{name}'. {hint}")
    return FEATURES[name]
