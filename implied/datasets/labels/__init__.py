"""Yes/No labels of instances."""
