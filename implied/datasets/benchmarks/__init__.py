"""A module for each public data set. `implied.datasets.registry` discovers each one's `DATASET`.

Snakemake imports all of them at start-up, so they import Polars with `lazy import`.
"""
