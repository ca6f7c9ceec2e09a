package observe_test

import (
	"math"
	"slices"
	"testing"

	"graphmcmc/core/observe"
	"graphmcmc/internal/reference"
)

func TestThePeripheryFollowsItsDefinition(t *testing.T) {
	r := reference.Random(1)
	var p observe.Periphery
	for range 2000 {
		n := 1 + r.IntN(60)
		g := reference.RandomGraph(r, n, r.IntN(1+min(n*(n-1)/2, (1+r.IntN(4))*n/2)))
		eccentricities := reference.NewNaive(n, slices.Values(g.Edges())).Eccentricities()
		want, count := slices.Max(eccentricities), 0
		for _, e := range eccentricities {
			if e == want {
				count++
			}
		}
		for _, limit := range []int32{math.MaxInt32, int32(want)} {
			if diameter, got := p.Measure(n, g.Edges(), limit); int64(diameter) != want || got != count {
				t.Fatalf("%v: %d vertices at %d, want %d at %d", g.Edges(), got, diameter, count, want)
			}
		}
		if diameter, got := p.Measure(n, g.Edges(), int32(want-1)); want > 0 && (int64(diameter) != want || got != 0) {
			t.Fatalf("%v: beyond the limit, %d vertices at %d", g.Edges(), got, diameter)
		}
	}
}
