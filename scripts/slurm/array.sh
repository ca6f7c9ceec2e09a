#!/bin/sh
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Runs one shard of a run as a task of a Slurm array, numbered from 0:
#
#   sbatch --array=0-7 scripts/slurm/array.sh DIR tail --er 1000,0.6 --steps 1e10 --replicas 8 --seed 1
#
# A task that is requeued or submitted again goes on from its checkpoint. To
# submit only some again, set SHARDS to the number that the whole run has. When
# all have finished:
#
#   mcmc merge DIR/shard-* --out DIR/whole
set -eu
if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=0-LAST array.sh DIR COMMAND ARGUMENTS..." >&2
	exit 2
fi
dir=$1
shift

# With exec, Slurm's SIGTERM reaches mcmc, which then saves a checkpoint.
exec "${MCMC:-mcmc}" "$@" --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
	--out "$dir/shard-$SLURM_ARRAY_TASK_ID" --resume
