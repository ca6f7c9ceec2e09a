package sample

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"graphmcmc/core/stats"
)

// Poisson compares the samples with the limit law of the paper's Theorem 4.1.
type Poisson struct {
	// Distance is the total-variation distance from the histogram to Poisson(λμ).
	// Noise is what it would be, on average, for as many independent draws of that law.
	Distance stats.Real `json:"distance"`
	Noise    stats.Real `json:"noise"`
	Nu       stats.Real `json:"nu"`
	// The shares above ν, of the samples and of the Poisson law.
	AboveNu        stats.Real `json:"above_nu"`
	PoissonAboveNu stats.Real `json:"poisson_above_nu"`
}

func comparePoisson(s stats.Summary, mean, nu float64) *Poisson {
	if !(mean > 0 && mean < 1e15) || len(s.Histogram) == 0 {
		return nil
	}
	law, total := distuv.Poisson{Lambda: mean}, float64(s.Histogram.Total())
	var excess, above, noise float64
	for _, t := range s.Histogram.Values() {
		share := float64(s.Histogram[t]) / total
		excess += max(share-law.Prob(float64(t)), 0)
		if float64(t) > nu {
			above += share
		}
	}
	draws, sd := total, math.Sqrt(mean)
	if s.ESS.Defined() {
		draws = min(total, float64(s.ESS))
	}
	// Half the mean absolute deviation of a count that is Poisson(k) is k·P(⌊k⌋).
	stride := math.Ceil(sd / 100)
	for t := math.Floor(max(mean-8*sd, 0)); t < mean+8*sd+10; t += stride {
		if k := draws * law.Prob(t); k > 0 {
			noise += stride * k * distuv.Poisson{Lambda: k}.Prob(math.Floor(k)) / draws
		}
	}
	return &Poisson{stats.Real(excess), stats.Real(noise), stats.Real(nu), stats.Real(above), stats.Real(law.Survival(nu))}
}
