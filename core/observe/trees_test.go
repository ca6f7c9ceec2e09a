package observe

import (
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/kernels"
)

func TestTurningAPathOverTouchesEachVertexAFewTimes(t *testing.T) {
	const n = 1000
	var edges []graph.Edge
	for v := range int32(n - 1) {
		edges = append(edges, graph.Edge{U: v, V: v + 1})
	}
	line, _ := graph.New(n, edges, nil)
	tracker, _ := NewTracker(line, diameter, kernels.Auto)
	tracker.Remove(n/2-1, n/2)
	tracker.Add(n/2-1, n-1)
	if got, touched := tracker.Evaluate(), len(tracker.trees.journal); got != n-1 || touched > 3*n {
		t.Errorf("got a diameter of %d after touching %d vertices", got, touched)
	}
}
