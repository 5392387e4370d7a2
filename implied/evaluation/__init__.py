"""Cross-validation, metrics, confidence intervals and the entailment experiment."""
