"""Write the manifests for outputs of release 0.1.0, which recorded few digests."""

import re
from base64 import urlsafe_b64encode
from pathlib import Path

from implied.files.hashing import compute_content_fingerprint, compute_digest, compute_file_digest
from implied.workflow.ownership import (
    SNAKEMAKE_TIMESTAMP,
    get_manifest_path,
    list_files,
    read_manifest,
    record_output,
    write_manifest,
)

_RESULT_FILE = re.compile(
    r"(metrics|predictions|importance|calibration|learning_curve|errors)(_ungrouped)?\.tsv"
    r"|(summary|skipped|features|topics)\.tsv|answers/\w+\.xml|\w+\.png|model\.json"
    r"|(relations/\d+|relation_counts|unigrams|postings|lexicon)\.parquet|weights\.safetensors"
)
_LOG_END = re.compile(rb"s, peak \d+ MB; libraries from \[.*\]\n\Z")
_WORK_DIRECTORIES = ("corpus", "dataset", "predict", "discover", "lexicon", "downloads")
_MAX_REPORT_SECONDS = 60  # from the end of the rule `figures` to the end of the rule `report`


def migrate_results(directories: list[Path], report: Path) -> None:
    """Record the files of `directories` and `report` that are unchanged since that release."""
    _migrate_report(report)
    for directory in directories:
        manifest = read_manifest(directory)
        if "settings" in manifest and "format" not in manifest:
            files = list_files(directory).items()
            digests = {
                name: compute_file_digest(file)
                for name, file in files
                if _is_original(directory, name, manifest.get("files"))
            }
            settings = manifest["settings"]
            source = Path(settings.get("pairs") or settings.get("documents", [""])[0])
            fields = {"is_example": source.match("resources/examples/*")}
            write_manifest(
                directory,
                {"directory": compute_digest([manifest["directory"]]), **fields, "sha256": digests},
            )


def migrate_working_directory() -> None:
    """Call this before any stamp is created: a stamp with no manifest identifies the release."""
    stamp = Path("work/lexicon/.stamp")
    if not stamp.exists() or get_manifest_path(stamp).exists():
        return
    for name in _WORK_DIRECTORIES:
        for file in list(Path("work", name).rglob("*")):
            if file.suffix in (".parquet", ".json") and file.is_file():
                record_output(file)
    for log in list(Path("logs").rglob("*.log")):
        if log.is_file() and _LOG_END.search(log.read_bytes()):
            record_output(log)
    record_output(stamp)


def _is_original(directory: Path, name: str, recorded: dict[str, list[object]] | None) -> bool:
    file, timestamp = directory / name, directory / SNAKEMAKE_TIMESTAMP
    if recorded is not None:
        return name in recorded and recorded[name][1] == compute_content_fingerprint(file)
    if not _RESULT_FILE.fullmatch(name) or not timestamp.exists() or not file.is_file():
        return False
    return file.stat().st_mtime_ns <= timestamp.stat().st_mtime_ns


def _migrate_report(report: Path) -> None:
    if not report.is_file() or get_manifest_path(report).exists():
        return
    metadata = Path(".snakemake/metadata", urlsafe_b64encode(bytes(report)).decode()[:255])
    figures = report.parent / "figures" / SNAKEMAKE_TIMESTAMP
    if metadata.exists():
        latest_mtime = metadata.stat().st_mtime
    else:
        latest_mtime = figures.stat().st_mtime + _MAX_REPORT_SECONDS if figures.exists() else 0
    if report.stat().st_mtime <= latest_mtime and b"<title>implied: " in report.read_bytes()[:1000]:
        record_output(report)
