"""The retry policy of downloads."""

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

ATTEMPTS = 4
FIRST_WAIT = 1  # seconds; each further wait is twice the last


def make_retry_policy(*errors: type[Exception]) -> Retrying:
    """Return a caller that retries on `errors` with exponential backoff, up to `ATTEMPTS`."""
    return Retrying(
        retry=retry_if_exception_type(errors),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_WAIT),
        reraise=True,
    )
