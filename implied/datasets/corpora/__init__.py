"""Readers of unlabelled text."""
