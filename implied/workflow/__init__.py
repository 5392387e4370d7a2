"""What the Snakefile and its scripts need: settings, paths, fingerprints and logs."""
