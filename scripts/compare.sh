#!/bin/sh
# Compares the benchmarks of two commits with benchstat.
#
#   scripts/compare.sh OLD [NEW [PATTERN [COUNT]]]
#
# NEW defaults to HEAD, PATTERN to the switching and diameter workloads, and
# COUNT to 6. The two are run in turns, so that a drift of the machine falls on both.
set -eu
if [ $# -lt 1 ]; then
	sed -n '2,7s/^# \{0,1\}//p' "$0" >&2
	exit 2
fi
pattern=${3:-'Uniform|Weighted|Diameter'}
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build() {
	commit=$(git rev-parse --verify "$2^{commit}")
	mkdir "$work/$1.source"
	git archive "$commit" | tar -x -C "$work/$1.source"
	(cd "$work/$1.source" && go test -c -o "$work/$1.test" ./bench)
}
build old "$1"
build new "${2:-HEAD}"
cd "$work"
for _ in $(seq "${4:-6}"); do
	for side in old new; do
		"./$side.test" -test.run '^$' -test.bench "$pattern" >>"$side"
	done
done
go run golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da old new
