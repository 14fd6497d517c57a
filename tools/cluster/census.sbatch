#!/usr/bin/env bash
# Runs `gol census` as a job array under the Slurm scheduler. A census runs many random patterns,
# called soups, and counts the objects that they leave. Each task of the array runs one share of the
# soups, called a shard, and saves its counts in FOLDER.
#
#   sbatch --array=0-63 --cpus-per-task=16 tools/cluster/census.sbatch \
#     SHARDS SOUPS SERIES FOLDER [FLAG...]
#   gol merge FOLDER/shard-*.json -o census.json
#
# SHARDS is the number of tasks, and SOUPS is the total number of soups. SERIES chooses the soups:
#
#   NUMBER        random soups, with this number as the --seed
#   --root=ROOT   the soups that Catagolue, the online census, generates from this text
#   --stdin=FILE  your own soups
#
# Any further flags, such as --symmetry D8_1 or --rule B36/S23, are passed to `gol census`.
#
# A task that nears its time limit saves its shard and queues itself again. To rerun a task that was
# lost, submit the same arguments with --array=ITS_NUMBER. In both cases the task continues from its
# saved file.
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
shard_count=$1
soup_count=$2
series=$3
folder=$4
shift 4
mkdir -p "$folder"

input_file=/dev/null
case $series in
  --root=*)
    series_flag=$series
    ;;
  --stdin=*)
    series_flag=--stdin
    input_file=${series#--stdin=}
    ;;
  *)
    series_flag=--seed=$series
    ;;
esac

# With --exclusive and no --cpus-per-task, Slurm sets only the number of CPUs on the node.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}

# Slurm requeues a job after a node failure or a preemption, but not at the job's time limit. So the
# --signal option above asks for USR1 60 seconds before the limit. The census saves its shard when
# it is stopped.
is_out_of_time=false
trap 'is_out_of_time=true; kill "$census_pid" || true' USR1
trap 'kill "$census_pid" || true' TERM

# The census runs in the background, because a shell runs no trap during a foreground command.
"${GOL:-gol}" census --shard "$shard/$shard_count" --soups "$soup_count" "$series_flag" "$@" \
  --threads "$threads" -o "$folder/shard-$shard.json" <"$input_file" &
census_pid=$!

# A signal makes `wait` return early, so this repeats it until the process has ended.
while kill -0 "$census_pid" 2>/dev/null; do
  wait "$census_pid" || true
done
status=0
wait "$census_pid" || status=$?

if $is_out_of_time && ((status != 0)); then
  # This does not use SLURM_JOB_ID. For one task of an array, that is the id of the whole array, so
  # it would requeue all the tasks.
  exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"
fi
exit "$status"
