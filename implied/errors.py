"""The exception type for errors that users can fix."""


class ImpliedError(Exception):
    """A problem that the user can fix. Its message names the cause and the fix."""
