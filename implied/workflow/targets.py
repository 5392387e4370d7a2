"""Decide which targets apply to a run."""

from collections.abc import Collection
from pathlib import Path

from implied.datasets.registry import list_datasets
from implied.errors import ImpliedError
from implied.workflow.inputs import DatasetPool
from implied.workflow.protection import MODEL_DIRECTORIES
from implied.workflow.settings import INPUT_KEYS, Settings

# The property of the data set's declaration that each of these targets requires.
_REQUIREMENTS = frozendict(coreference="has_gold_clusters", fact_check="labels_all_relations")
_MODEL_READERS = {*INPUT_KEYS, "evaluate_checker", "train_checker", "rebuild_checker"}


def list_default_targets(settings: Settings) -> list[str]:
    """Return the targets whose input key the user has set, or else `report`."""
    examples = settings["examples"]
    return [target for target, key in INPUT_KEYS.items() if key not in examples] or ["report"]


def list_experiments(settings: Settings, pool: DatasetPool) -> list[str]:
    """Return the experiments that apply to the evaluated data set."""
    dataset = pool.dataset
    is_applicable = {
        "cv": dataset.is_labelled,
        "rte": dataset.has_rte_split,
        "corpus_size": dataset.is_labelled and pool.uses_own_folds,
        "coreference": dataset.declaration.has_gold_clusters,
        "fact_check": dataset.declaration.labels_all_relations and settings["encoder"],
    }
    return [name for name in is_applicable if is_applicable[name]]


def check_targets(targets: Collection[str], settings: Settings, pool: DatasetPool) -> None:
    """Raise `ImpliedError` if `targets` conflict with each other or with `settings`."""
    for target in MODEL_DIRECTORIES.keys() & set(targets):
        output = Path(settings["results"], MODEL_DIRECTORIES[target]).resolve()
        if settings["model"] != str(output):
            continue
        if target != "train":
            raise ImpliedError(
                f"`{target}` would replace its own `model`. Set `results` elsewhere."
            )
        if _MODEL_READERS & set(targets):
            raise ImpliedError("`train` would replace the `model` in use. Run it first, by itself.")
    if "train_checker" in targets and not settings["responses"]:
        raise ImpliedError("The target `train_checker` needs `responses`.")
    for target, requirement in _REQUIREMENTS.items():
        if target in targets and not getattr(pool.dataset.declaration, requirement):
            names = [name for name, item in list_datasets().items() if getattr(item, requirement)]
            raise ImpliedError(
                f"The target `{target}` needs dataset={' or '.join(names)}, or such a file."
            )
    if "fact_check" in targets and not settings["encoder"]:
        raise ImpliedError("The target `fact_check` needs an `encoder`.")
