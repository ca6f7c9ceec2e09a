package weight_test

import (
	"math"
	"testing"

	"graphmcmc/core/random"
	"graphmcmc/core/weight"
	"graphmcmc/internal/reference"
)

func TestActivityFollowsItsFormula(t *testing.T) {
	for _, cutoff := range []float64{0, 1, 3.57, math.Inf(1)} {
		table := reference.Must(weight.Activity(2.5, cutoff))
		for from := range int64(8) {
			for to := range int64(8) {
				want := (min(float64(to), cutoff) - min(float64(from), cutoff)) * math.Log(2.5)
				if got := table.Change(from, to); !reference.Near(got, want, 1e-12) {
					t.Errorf("cut-off %v, %d to %d: got %v, want %v", cutoff, from, to, got, want)
				}
			}
		}
	}
}

func TestBadWeightsAreRefused(t *testing.T) {
	for _, x := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if _, err := weight.Activity(x, 1); err == nil {
			t.Errorf("lambda %v was accepted", x)
		}
	}
	for _, x := range []float64{0, math.NaN()} {
		if _, err := weight.Boltzmann(x); err == nil {
			t.Errorf("temperature %v was accepted", x)
		}
	}
	for _, table := range []weight.Table{{SlopeAbove: math.Inf(-1)}, {Values: []float64{0, math.NaN()}}} {
		if table.Validate() == nil {
			t.Errorf("%v was accepted", table)
		}
	}
}

func TestAcceptRate(t *testing.T) {
	stream := random.New(1)
	for _, logRatio := range []float64{0.5, -0.02, -0.7, -1.5, -6} {
		counts, p := map[bool]int64{}, min(math.Exp(logRatio), 1)
		for range 500_000 {
			counts[weight.Accept(logRatio, &stream)]++
		}
		if err := reference.Fit(counts, map[bool]float64{true: p, false: 1 - p}); err != nil {
			t.Errorf("ln ratio %v: %v", logRatio, err)
		}
	}
}

func TestCellsRiseAndCanBeReadBack(t *testing.T) {
	cells, last := weight.Cells{Split: 3, Edges: 4}, int64(-1)
	for value := range int64(6) {
		for edges := range int64(7) {
			cell, wantEdges := cells.Of(value, edges), min(edges, 4)
			if value >= 3 {
				wantEdges = -1
			}
			if v, e := cells.Value(cell); v != value || e != wantEdges || cell < last || cell > last+1 {
				t.Fatalf("(%d, %d) has cell %d after %d, which reads as (%d, %d)", value, edges, cell, last, v, e)
			}
			last = cell
		}
	}
}

func TestAcceptHastingsIsThePlainRule(t *testing.T) {
	quick, plain, inputs := random.New(1), random.New(1), random.New(2)
	for range 200_000 {
		there, back := math.Exp(-20*inputs.Float64()), math.Exp(-20*inputs.Float64())
		logRatio := math.Log(there/back) + 1 - 4*inputs.Float64()
		if weight.AcceptHastings(logRatio, there, back, &quick) != (plain.Float64() < math.Exp(logRatio)*back/there) {
			t.Fatalf("ln w changes by %v, with chances %v and %v", logRatio, there, back)
		}
	}
}
