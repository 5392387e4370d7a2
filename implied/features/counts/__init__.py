"""Corpus statistics over explicit relations."""
