"""The extractor of the predicate-argument relations that syntax states."""
