package stats_test

import (
	"encoding/json"
	"math"
	"testing"

	"graphmcmc/core/stats"
	"graphmcmc/internal/reference"
)

// autoregressive returns chains of unit variance, whose draws are each worth (1−ρ)/(1+ρ) independent ones.
func autoregressive(chains, length int, rho float64) [][]float64 {
	r, all := reference.Random(1), make([][]float64, chains)
	for i := range all {
		for x := r.NormFloat64(); len(all[i]) < length; x = rho*x + math.Sqrt(1-rho*rho)*r.NormFloat64() {
			all[i] = append(all[i], x)
		}
	}
	return all
}

func TestDiagnoseKnowsTheWorthOfCorrelatedDraws(t *testing.T) {
	for _, rho := range []float64{0, 0.5, 0.9} {
		d, want := stats.Diagnose(autoregressive(4, 25_000, rho)), 1e5*(1-rho)/(1+rho)
		if !reference.Near(d.ESS/want, 1, 0.15) || !reference.Near(d.StdErr*math.Sqrt(want), 1, 0.1) || !reference.Near(d.RHat, 1, 0.01) {
			t.Errorf("ρ = %v: got %+v, want an effective size of %.0f", rho, d, want)
		}
	}
}

func TestRHatSeesShiftsScalesAndDrift(t *testing.T) {
	for name, distort := range map[string]func(i int, x float64) float64{
		"shift": func(_ int, x float64) float64 { return x + 1 },
		"scale": func(_ int, x float64) float64 { return 4 * x },
		"drift": func(i int, x float64) float64 { return x + float64(i-500)/200 },
	} {
		chains := autoregressive(4, 1000, 0)
		for i, x := range chains[0] {
			chains[0][i] = distort(i, x)
		}
		if d := stats.Diagnose(chains); !(d.RHat > 1.05) {
			t.Errorf("%s: R-hat is %v", name, d.RHat)
		}
	}
}

func TestALongSeriesKeepsItsErrorInBoundedMemory(t *testing.T) {
	const length, rho, scale = 400_000, 0.9, 100
	var all []*stats.Series
	for _, chain := range autoregressive(2, length, rho) {
		s := new(stats.Series)
		for _, x := range chain {
			s.Add(int64(math.Round(scale * x)))
		}
		all = append(all, s)
	}
	got, want := stats.Summarize(all), scale/math.Sqrt(2*length*(1-rho)/(1+rho))
	if !reference.Near(float64(got.StdErr)/want, 1, 0.1) || len(all[0].Sums) > 1<<15 || got.Histogram.Total() != 2*length {
		t.Errorf("an error of %v from %d sums, want %v", got.StdErr, len(all[0].Sums), want)
	}
}

func TestUndefinedNumbersSurviveJSON(t *testing.T) {
	text := reference.Must(json.Marshal([]stats.Real{1.5, stats.Undefined, stats.Real(math.Inf(1))}))
	var back []stats.Real
	if err := json.Unmarshal(text, &back); err != nil || string(text) != "[1.5,null,null]" || back[0] != 1.5 || back[1].Defined() {
		t.Errorf("%s came back as %v, %v", text, back, err)
	}
}
