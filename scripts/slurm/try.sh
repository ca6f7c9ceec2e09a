#!/bin/sh
# Tries array.sh on a one-node Slurm of its own, on loopback: requeues a running
# task, merges the shards, and compares them with the same run done whole.
# It needs Slurm and MUNGE installed (Debian's slurm-wlm and munge), and root.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
daemons=
# shellcheck disable=SC2086 # The list is of numbers.
trap 'scancel --me 2>/dev/null; kill $daemons; wait; rm -rf "$work"' EXIT
export MCMC="$work/mcmc" SLURM_CONF="$work/slurm.conf"
(cd "$root" && go build -o "$MCMC" ./cmd/mcmc)
cd "$work"

node=$(hostname -s)
cat >slurm.conf <<CONF
ClusterName=try
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
CONF
mkdir state spool

# within SECONDS COMMAND... repeats a command until it succeeds.
within() {
	left=$(($1 * 5))
	shift
	until "$@" >/dev/null 2>&1; do
		if [ $((left -= 1)) -le 0 ]; then
			echo "gave up waiting for: $*" >&2
			tail -n 20 ./*.log ./*.out >&2
			exit 1
		fi
		sleep 0.2
	done
}
node_is_idle() { [ "$(sinfo -h -o %t)" = idle ]; }
queue_is_empty() { queue=$(squeue -h) && [ -z "$queue" ]; }

mungekey --create --keyfile=munge.key
munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" \
	--pid-file="$work/munge.pid" --seed-file="$work/munge.seed" >munge.log 2>&1 &
daemons=$!
within 10 test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons="$! $daemons"
slurmd -D >slurmd.log 2>&1 &
daemons="$! $daemons"
within 60 node_is_idle

set -- sample --regular 1000,3 --lambda 3 --samples 1000 --thin 1e6 --seed 1 --checkpoint-every 200ms
job=$(sbatch --parsable --array=0-1 "$root/scripts/slurm/array.sh" "$work/run" "$@")
within 60 sh -c 'ls run/shard-0/checkpoint-*.bin'
scontrol requeue "${job}_0"
within 300 queue_is_empty
grep -q 'stopped by a signal' "slurm-${job}_0.out"

"$MCMC" merge run/shard-* --out merged --quiet >/dev/null
"$MCMC" "$@" --out whole --quiet >/dev/null
cmp merged/result.json whole/result.json
cmp merged/samples.tsv whole/samples.tsv
echo "the requeued array merged to the same bytes as the whole run"
