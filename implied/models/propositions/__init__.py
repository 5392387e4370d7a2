"""The NLI premises and hypotheses that are generated for a relation."""
