# snakemake --workflow-profile slurm
# Add your site's account and partition:
#   --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
# and, for a rule that can use a GPU (parse with Stanza, encode, judge, predict_shard, discover_shard):
#   --set-resources parse:gpu=1 parse:slurm_partition=GPU_PARTITION
executor: slurm
jobs: 100
cores: 8 # the most that one job or group may ask for
local-cores: 2 # for downloads, which run on the login node
retries: 2 # each with twice the memory and time
latency-wait: 60
rerun-incomplete: true
scheduler: greedy

# Jobs of a few seconds share a submission.
groups:
  extract_relations: relations
  count_shard: relations
  align_pairs: instances
  instances: instances
  attach_labels: instances
  labels: instances
  build_nli_pairs: instances
  cv: report
  rte: report
  coreference: report
  features: report
  figures: report
  report: report
group-components:
  relations: 8
