"""`Recognizer`: the lower layers in sequence, on a user's text."""
