executor: slurm

# Your site's account and partitions. They are set nowhere else.
default-resources:
  # slurm_account: my_lab
  slurm_partition: cpu
set-resources:
  fill_embedding: &gpu
    slurm_partition: gpu
    gpu: 1 # 0 on a cluster without GPUs
  fill_neural: *gpu
  fill_scores: *gpu

# The workflow turns to sacct where SLURM forgets finished jobs too soon for squeue. Keep this wait
# under a third of the cluster's MinJobAge, unless the cluster has accounting.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 40

jobs: 100
max-threads: 4
local-cores: 2 # downloads, planning and the report run on the submitting host
retries: 2 # each attempt asks for more memory and time, and keeps what was done
latency-wait: 60
show-failed-logs: true
