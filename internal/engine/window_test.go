package engine

import (
	"testing"

	"graphmcmc/core/random"
	"graphmcmc/core/switching"
	"graphmcmc/internal/reference"
)

// Hard walls round 5 and 6 triangles would cut these graphs into two classes.
func TestAWindowIsSampledUniformly(t *testing.T) {
	t.Parallel()
	const list = "3,3,3,3,3,3,3,3,3,3,3,3"
	window, law := &Window{Least: 5, Most: 6, Slope: 1.5}, reference.TriangleLaw(list, "graphs", 1, 12)
	start := reference.Must(reference.Degrees(list).Realize())
	w := new(degreeModel).within(window, reference.Must(switching.New(start, switching.Model{Weights: window.weights(2)}, switching.Tuning{}, random.New(1))))
	counts := map[int64]int64{}
	for range 8000 {
		// Short pieces show any bias towards the graphs by which the chain enters.
		for range 100 {
			w.Advance(5)
		}
		counts[w.Value()]++
	}
	if err := reference.Fit(counts, reference.Law{5: law[5] / (law[5] + law[6]), 6: law[6] / (law[5] + law[6])}); err != nil {
		t.Error(err)
	}
}
