"""Fetch public data and models into the user's cache."""
