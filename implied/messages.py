"""Format an exception as a terminal message."""

import errno
import re

from implied.errors import ImpliedError

_STORAGE_ERROR_MESSAGES = {
    errno.ENOSPC: "The disk is full",
    errno.EDQUOT: "The disk quota is used up",
    errno.EFBIG: "A file is over the size that this system allows",
}
_RUST_ERRNO = re.compile(r"\(os error (\d+)\)")  # Polars and safetensors raise types of their own


def format_error(error: BaseException) -> str | None:
    """Return the message for `error`, or None if it is a bug and needs its traceback."""
    if isinstance(error, ImpliedError):
        return str(error)
    rust_match = _RUST_ERRNO.search(str(error))
    error_code = int(rust_match[1]) if rust_match else getattr(error, "errno", None)
    filename = getattr(error, "filename", None)
    if error_code in _STORAGE_ERROR_MESSAGES:
        return (
            f"{_STORAGE_ERROR_MESSAGES[error_code]}{f', at {filename}' if filename else ''}. "
            "Make room for the working directory, `results` and `cache` (see `implied stores`), "
            "and run again."
        )
    if error_code == errno.EPIPE:
        return "The output pipe was closed."
    if rust_match and error_code in (errno.EACCES, errno.EROFS):
        return str(error).splitlines()[0]
    if isinstance(error, OSError):
        return f"{filename}: {error.strerror}." if filename else str(error)
    return None
