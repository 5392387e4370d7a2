"""Faster replacements for the internals of spaCy, Thinc and DeBERTa, each with a stock path."""
