#!/usr/bin/env bash
# One census as a Slurm job array: each task runs one shard, and keeps it in FOLDER.
#
#   sbatch --array=0-63 --cpus-per-task=16 cluster/census.sbatch SHARDS SOUPS SEED FOLDER
#   gol merge FOLDER/shard-*.json -o census.json
#
# To run a lost task again, submit the same arguments with --array=ITS_NUMBER. It goes on from its file.
#SBATCH --job-name=gol-census
#SBATCH --output=gol-census-%A_%a.log
#SBATCH --requeue
set -euo pipefail
if (($# != 4)); then
  echo "usage: sbatch --array=0-LAST census.sbatch SHARDS SOUPS SEED FOLDER" >&2
  exit 2
fi
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
mkdir -p "$4"
exec "${GOL:-gol}" census --shard "$shard/$1" --soups "$2" --seed "$3" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$4/shard-$shard.json"
