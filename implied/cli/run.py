"""`implied run`: Snakemake, with a progress display in place of its log messages."""

import io
import logging
import os
import sys
import time
from argparse import Namespace
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import Any

from snakemake.cli import args_to_api, parse_args
from snakemake.logging import DefaultFormatter, logger
from tqdm import tqdm

from implied.messages import format_error
from implied.workflow.config_files import check_config_files
from implied.workflow.jobs import RUN_LOG

_PROGRESS_LINE_SECONDS = 120  # the first interval between lines when stderr is not a terminal
_STARTUP_MESSAGES = ("Assuming unrestricted shared", "Config file ")
_VERBOSE_OPTIONS = ("dryrun", "touch", "verbose", "debug", "debug_dag", "printshellcmds", "logger")


def run_workflow(arguments: list[str]) -> int:
    """Run Snakemake with `arguments`, and return the exit status."""
    check_config_files(arguments)
    # A wheel carries the workflow inside the package; a checkout has it beside the package.
    package = Path(__file__).parents[1]
    packaged = package / "_workflow/Snakefile"
    snakefile = packaged if packaged.exists() else package.parent / "Snakefile"
    # A later --cores overrides this one; a profile may set its own.
    cores = [] if any("-profile" in argument for argument in arguments) else ["--cores", "all"]
    # Parsing prints the name of the profile.
    with redirect_stderr(io.StringIO()) as captured:
        try:
            parser, options = parse_args([*cores, "--snakefile", str(snakefile), *arguments])
        except SystemExit as error:
            if error.code:  # argparse's last line is the cause, after pages of usage
                print(*captured.getvalue().splitlines()[-1:], file=sys.__stderr__)
            raise
    logging.raiseExceptions = False  # a full disk would print a traceback for each message
    logger.addFilter(display := RunDisplay(options))
    try:
        succeeded = args_to_api(options, parser)
    finally:
        display.close_progress()
    if display.error:
        raise display.error
    if not succeeded:
        display.print_failure()
    return 0 if succeeded else 1


class RunDisplay(logging.Filter):
    """Once jobs are to be executed, divert Snakemake's messages to a file under logs/.

    Informational options, such as --summary, never reach that point and keep their output.
    """

    def __init__(self, options: Namespace) -> None:
        super().__init__()
        self.error: BaseException | None = None  # one that the `implied` command words itself
        self._is_verbose = any(getattr(options, name, None) for name in _VERBOSE_OPTIONS)
        self._is_local = options.executor in (None, "local")
        self._log: logging.FileHandler | None = None
        self._bar: tqdm | None = None
        self._error_messages: list[str] = []
        self._failed_jobs: list[str] = []
        self._started, self._next_line_seconds = time.monotonic(), _PROGRESS_LINE_SECONDS

    def filter(self, record: logging.LogRecord) -> bool:
        event, message = str(getattr(record, "event", "")), record.getMessage()
        if event == "workflow_started" and not self._is_verbose and not self._log:
            self._open_log()
        if message.startswith("Terminating processes on user request"):
            self.error = KeyboardInterrupt()
        elif record.levelno >= logging.ERROR and (error := sys.exception()):
            for cause in filter(None, (error, error.__context__)):
                if format_error(cause):
                    self.error = self.error or cause
                    return False
        if not self._log:
            return self._is_verbose or not message.startswith(_STARTUP_MESSAGES)
        self._log.handle(record)
        with suppress(BrokenPipeError):  # the jobs still finish
            self._show(event, message, vars(record))
        return False

    def close_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def print_failure(self) -> None:
        if self._log:
            lines = self._failed_jobs or [f"Error: {text}" for text in self._error_messages[:1]]
            for line in [*lines[:5], f"The run's log is {self._log.baseFilename}"]:
                print(line, file=sys.stderr)

    def _open_log(self) -> None:
        path = Path(f"logs/run-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.log")
        path.parent.mkdir(exist_ok=True)
        self._log = logging.FileHandler(path)
        self._log.setFormatter(DefaultFormatter(set(), False))
        if self._is_local:
            os.environ[RUN_LOG] = self._log.baseFilename

    def _show(self, event: str, message: str, fields: dict[str, Any]) -> None:
        if event == "run_info":
            total = fields["stats"]["total"]
            print(
                f"Running {total} jobs. Their logs are in {Path('logs').absolute()}",
                file=sys.stderr,
            )
            self._bar = tqdm(total=total, unit="job", leave=False, disable=None, mininterval=0)
        elif event == "job_info" and self._bar is not None:
            self._bar.set_description(fields["rule_name"])
        elif event == "progress":
            self._show_progress(fields["done"], fields["total"])
        elif event == "job_error":
            logs = list(fields["log"])
            if not self._is_local:  # a local job prints its own error
                with suppress(OSError, IndexError):
                    self._failed_jobs += Path(logs[0]).read_text().strip().splitlines()[-1:]
            self._failed_jobs.append(f"The rule {fields['rule_name']} failed: {', '.join(logs)}")
        elif fields["levelno"] >= logging.ERROR:
            self._error_messages.append(message.strip())
        elif message.startswith("Nothing to be done"):
            print(message, file=sys.stderr)

    def _show_progress(self, done: int, total: int) -> None:
        if self._bar is not None and not self._bar.disable:
            self._bar.update(done - self._bar.n)
        elif done < total and time.monotonic() - self._started > self._next_line_seconds:
            self._next_line_seconds = 2 * int(time.monotonic() - self._started)
            print(f"{done} of {total} jobs done", file=sys.stderr)
        if done == total:
            self.close_progress()
