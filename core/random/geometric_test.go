package random

import (
	"math"
	"testing"
)

func TestTheGeometricTableChangesNoDraw(t *testing.T) {
	var g Geometric
	for _, rate := range []float64{1e-9, 1e-4, 0.02, 0.25, 3} {
		g.SetRate(rate)
		tabled, plain := New(1), New(1)
		for range 100_000 {
			if got, want := g.Draw(&tabled), int64(-math.Log(plain.Float64())/rate); got != want {
				t.Fatalf("rate %v: got %d, want %d", rate, got, want)
			}
		}
	}
}
