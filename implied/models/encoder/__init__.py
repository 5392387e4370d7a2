"""Pretrained models: loading, batching, and the store of their outputs."""
