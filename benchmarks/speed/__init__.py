"""`make bench`: speed and memory against baselines. docs/performance.md gives the methods."""
