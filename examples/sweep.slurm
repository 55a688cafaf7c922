#!/usr/bin/env bash
# One shard of a sweep for each task of a job array, which must count up from 1:
#
#   sbatch --array=1-16 examples/sweep.slurm examples/pools.ron results/pools
#
# The folder must be on a file system that all nodes share. To finish what a time limit cut short,
# submit the whole array again: its last number says how many shards there are.
#SBATCH --job-name=tidepool
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=500M
#SBATCH --time=01:00:00
set -euo pipefail

exec tidepool sweep "${1:?name the plan}" --out "${2:?name the folder}" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX" --threads "${SLURM_CPUS_PER_TASK:-1}"
