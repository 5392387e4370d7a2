"""Turn a job's receipts and settings into the arguments of the models that it loads.

The scripts import the classes themselves: a rule reruns when any module that it imports changes,
and an edit to the encoder must not rerun `parse`.
"""

import json
from pathlib import Path
from typing import Any

from implied.acceleration.onednn import limit_kernel_caches
from implied.workflow.jobs import Job


def read_parser_arguments(
    job: Job, entities: bool = True, presplit: bool = False
) -> tuple[str, str, dict[str, Any], bool, bool, bool, tuple[str]]:
    """Return the arguments of `ParserChoice`, from the input `parser_receipt`."""
    name, sha256, _, uses_gpu, (former_sha256,) = read_model_arguments(job, "parser_receipt")
    settings, former_models = job.params.settings, (f"{name} {former_sha256}",)
    model = f"{name} {sha256}"
    return settings["parser"], model, settings, entities, presplit, uses_gpu, former_models


def read_model_arguments(
    job: Job, input_name: str = "receipt"
) -> tuple[str, str, Path, bool, tuple[str]]:
    """Return the arguments of `StoredModel`, and limit oneDNN's caches before the model loads."""
    limit_kernel_caches()
    receipt = json.loads(Path(job.input[input_name]).read_text())
    uses_gpu = bool(job.resources.get("gpu")) or "gpu" in job.resources.get("gres", "")
    former_checksums = (receipt.get("former_sha256", receipt["sha256"]),)
    return receipt["name"], receipt["sha256"], Path(receipt["folder"]), uses_gpu, former_checksums
