#!/usr/bin/env bash
# One census as a Slurm job array: each task runs one shard, and keeps it in FOLDER.
#
#   sbatch --array=0-63 --cpus-per-task=16 tools/cluster/census.sbatch SHARDS SOUPS SERIES FOLDER [FLAG...]
#   gol merge FOLDER/shard-*.json -o census.json
#
# SERIES is a number for --seed, --root=ROOT for Catagolue's soups, or --stdin=FILE for your own. Any further flags,
# such as --symmetry D8_1 or --rule B36/S23, go to `gol census`.
#
# A task that nears its time limit saves its shard and queues itself again. To run a lost task again, submit the
# same arguments with --array=ITS_NUMBER. Either way it goes on from its file.
#SBATCH --job-name=gol-census
#SBATCH --output=gol-census-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
set -euo pipefail
if (($# < 4)); then
  echo "usage: sbatch --array=0-LAST census.sbatch SHARDS SOUPS SERIES FOLDER [FLAG...]" >&2
  exit 2
fi
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
mkdir -p "$4"
soups=/dev/null
case $3 in
  --root=*) series=$3 ;;
  --stdin=*) series=--stdin soups=${3#*=} ;;
  *) series=--seed=$3 ;;
esac

# Slurm queues a job again after a failed node or a preemption, but not at its time limit. It only sends the signal
# that is asked for above, and a shell answers signals only while its command is in the background.
is_out_of_time=false
trap 'is_out_of_time=true; kill "$census" || true' USR1
trap 'kill "$census" || true' TERM
# With --exclusive and no --cpus-per-task, only the count for the node is set.
"${GOL:-gol}" census --shard "$shard/$1" --soups "$2" "$series" "${@:5}" \
  --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" -o "$4/shard-$shard.json" <"$soups" &
census=$!

# A signal cuts a wait short, so the census is waited for until it has gone.
while kill -0 "$census" 2>/dev/null; do
  wait "$census" || true
done
status=0
wait "$census" || status=$?
if $is_out_of_time && ((status != 0)); then
  # One task of an array has the array's own id, so SLURM_JOB_ID could queue all the tasks again.
  exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"
fi
exit "$status"
