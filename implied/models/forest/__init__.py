"""The paper's recogniser: a random forest."""
