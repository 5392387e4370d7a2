"""Recognise predicate-argument relations that a text implies but its syntax does not state."""

from implied.errors import ImpliedError

# Lazy, so that the command and the workflow start without Polars.
lazy from implied.api.recognizer import Recognizer
lazy from implied.api.training import train_recognizer

__all__ = ["ImpliedError", "Recognizer", "train_recognizer"]
