package sample_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/observe"
	"graphmcmc/core/sample"
	"graphmcmc/internal/reference"
)

func TestACallersStatisticIsTracedOnBothEnsembles(t *testing.T) {
	t.Parallel()
	joined := observe.Real("joined", func(g *observe.View) float64 { return map[bool]float64{true: 1}[slices.Contains(g.Neighbours()[0], 1)] })
	for want, source := range map[float64]ensemble.Source{3.0 / 9: regular(10, 3), 7.0 / 9: regular(10, 7), 0.2: {ER: &ensemble.ER{N: 10, C: 2}}, 1: regular(5, 4)} {
		config := sample.Config{Own: []observe.Statistic{joined}}
		config.Seed = new(uint64(1))
		s := reference.Must(sample.Run(t.Context(), source, config)).Statistics["joined"]
		if !reference.Near(float64(s.Mean), want, reference.Sigmas*math.Sqrt(want*(1-want)/1000)) {
			t.Errorf("got %+v, want %v", s, want)
		}
	}
}

func TestAPanicInAVisitIsAnError(t *testing.T) {
	config := sample.Config{Visit: func(sample.Sample) error { panic("mine") }}
	if _, err := sample.Run(t.Context(), regular(10, 3), config); err == nil || !strings.Contains(err.Error(), "panic: mine") {
		t.Errorf("got %v", err)
	}
}
