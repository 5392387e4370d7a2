"""Detect when Snakemake's metadata does not describe the outputs on disk.

Stale outputs would pass for current ones after .snakemake/ or their input tables were deleted, or
after another working directory wrote to the same `results`. So the first rules read stamp files
that are renewed in those cases. Everything downstream reruns, using the stores.
"""

import uuid
from pathlib import Path

from implied.download.receipts import is_receipt_current
from implied.files.hashing import compute_digest
from implied.workflow.migration import migrate_results, migrate_working_directory
from implied.workflow.ownership import (
    find_user_files,
    get_working_directory_id,
    read_manifest,
    record_output,
    write_manifest,
)
from implied.workflow.protection import RESULT_DIRECTORIES

STAMP = ".stamp"
RUN_STAMP = f".snakemake/{STAMP}"


def list_stamps(directory: str) -> list[str]:
    """Return the inputs of the first rule that writes to `directory`, which is under work/."""
    return [RUN_STAMP, f"{directory}/{STAMP}"]


def get_results_alias(results: str) -> str:
    """Return the path by which the rules name `results`. Snakemake cannot escape braces."""
    has_braces = "{" in results or "}" in results
    return f".snakemake/results-{compute_digest([results])}" if has_braces else results


def check_history(results: str, input_directories: list[str]) -> None:
    """Migrate old manifests, renew stamps, and delete the receipts of missing downloads."""
    alias = Path(get_results_alias(results))
    _link_results(alias, Path(results))
    directories = [alias / name for name in RESULT_DIRECTORIES]
    migrate_results(directories, alias / "report.html")
    migrate_working_directory()
    directory_id = get_working_directory_id()
    for directory in directories:
        if (manifest := read_manifest(directory)).get("directory", directory_id) != directory_id:
            _renew_stamp(Path(RUN_STAMP))
            write_manifest(directory, manifest | {"directory": directory_id})
    for stamp in [Path(RUN_STAMP), *(Path(name, STAMP) for name in input_directories)]:
        if not stamp.exists():
            _renew_stamp(stamp)
    # With no receipt, a missing or damaged download is fetched by its rule, on the login node.
    for receipt in Path("work/downloads").rglob("*.json"):
        if receipt.is_dir() or find_user_files(receipt):
            continue
        if not is_receipt_current(receipt):
            receipt.unlink()


def _link_results(link: Path, results: Path) -> None:
    if link != results:
        for directory in (link.parent, results):
            directory.mkdir(parents=True, exist_ok=True)
        if link.resolve() != results.resolve():
            link.unlink(missing_ok=True)
            link.symlink_to(results.resolve())


def _renew_stamp(stamp: Path) -> None:
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(uuid.uuid4().hex)
    record_output(stamp)
