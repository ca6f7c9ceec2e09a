package glue_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"graphmcmc/internal/glue"
	"graphmcmc/internal/reference"
)

const trials = 30

var truth = distuv.Binomial{N: trials, P: 0.01}

// tilted returns a histogram of the binomial under the weight e^(slope·x), which
// is another binomial. With no generator, the counts are their expectations.
func tilted(slope float64, draws int, r *rand.Rand) glue.Histogram {
	odds := truth.P / (1 - truth.P) * math.Exp(slope)
	law := distuv.Binomial{N: trials, P: odds / (1 + odds), Src: r}
	h := glue.Histogram{Counts: make([]float64, trials+1), LogWeights: make([]float64, trials+1)}
	for x := range h.Counts {
		if h.LogWeights[x] = slope * float64(x); r == nil {
			h.Counts[x] = float64(draws) * law.Prob(float64(x))
		}
	}
	for i := 0; i < draws && r != nil; i++ {
		h.Counts[int(law.Rand())]++
	}
	return h
}

func ladder(draws int, r *rand.Rand) (histograms []glue.Histogram) {
	for slope := 0.0; slope < 9; slope += 0.6 {
		histograms = append(histograms, tilted(slope, draws, r))
	}
	return histograms
}

func TestExactHistogramsGiveTheExactLaw(t *testing.T) {
	histograms := ladder(1000, nil)
	for name, logP := range map[string][]float64{"pairwise": reference.Must(glue.Pairwise(histograms)), "multi": reference.Must(glue.Multi(histograms)).LogP} {
		if len(logP) != trials+1 {
			t.Errorf("%s: got %d values", name, len(logP))
		}
		for x, got := range logP {
			if want := truth.LogProb(float64(x)); !reference.Near(got, want, 1e-8) {
				t.Errorf("%s: ln P(%d) = %v, want %v", name, x, got, want)
			}
		}
	}
}

func TestInfluencesGiveTheTrueError(t *testing.T) {
	const runs, parts = 200, 20
	r := reference.Random(1)
	var scores []float64
	for range runs {
		whole, pooled := ladder(0, r), make([][]float64, parts)
		for p := range pooled {
			pooled[p] = make([]float64, trials+1)
			for k, h := range ladder(25, r) {
				floats.Add(whole[k].Counts, h.Counts)
				floats.Add(pooled[p], h.Counts)
			}
		}
		fit := reference.Must(glue.Multi(whole))
		var pulls []float64
		for _, part := range pooled {
			logP, _ := fit.Influence(part)
			pulls = append(pulls, logP[trials])
		}
		scores = append(scores, (fit.LogP[trials]-truth.LogProb(trials))/stat.StdDev(pulls, nil)*math.Sqrt(parts))
	}
	// Student's t with 19 degrees of freedom has a deviation of 1.057.
	if mean, sd := stat.MeanStdDev(scores, nil); !reference.Near(mean, 0, reference.Sigmas/math.Sqrt(runs)) || !reference.Near(sd, 1.057, reference.Sigmas/math.Sqrt(2*runs)) {
		t.Errorf("errors in units of their standard errors have mean %.2f and deviation %.2f", mean, sd)
	}
}

func TestHistogramsThatDoNotOverlapAreRefused(t *testing.T) {
	flat := make([]float64, 2)
	if _, err := glue.Multi([]glue.Histogram{{Counts: []float64{5, 0}, LogWeights: flat}, {Counts: []float64{0, 5}, LogWeights: flat}}); err == nil {
		t.Error("they were glued")
	}
}
