# The paper's own setting, for those who hold the licensed data. Fill in the paths, then:
#   snakemake --configfile config/paper.yaml --workflow-profile slurm
# docs/full-size.md is the guide.

corpus: path/to/rcv1.tar.xz # or the folder of daily zips, or of stories
dataset:
  - path/to/RTE6_DEVSET
  - path/to/RTE6_TESTSET

# With labels for RTE-6's instances, the run gives Table 3 and every row of Table 4. Without them,
# it gives Table 4 less `reference_labels`, from a recogniser trained on `train_on`.
labels: null
train_on: null # without labels, rte1-3; or name a table of marked instances, such as the authors' 4,022

parser: stanza
shards: 256
grouped: both
results: results-paper
