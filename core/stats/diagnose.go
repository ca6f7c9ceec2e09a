// Package stats judges the output of Markov chains.
//
// R-hat and the effective sample size follow Vehtari, Gelman, Simpson, Carpenter
// and Bürkner, "Rank-normalization, folding, and localization: an improved R-hat
// for assessing convergence of MCMC".
package stats

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// A Diagnosis describes the draws of one value from several chains. A field is
// NaN if the chains are shorter than four draws or the value never varies, or if a draw is NaN.
type Diagnosis struct {
	RHat   float64 // rank-normalised split R-hat: the worse of the bulk and the folded
	ESS    float64 // the bulk effective sample size
	StdErr float64 // of the mean, from the effective size of the raw draws
}

// Diagnose judges chains of draws. Longer chains are cut to the shortest.
func Diagnose(chains [][]float64) Diagnosis {
	n := math.MaxInt
	for _, chain := range chains {
		n = min(n, len(chain))
	}
	var all, halves []float64
	for _, chain := range chains {
		all = append(all, chain[:n]...)
		halves = append(append(halves, chain[:n/2]...), chain[n-n/2:n]...)
	}
	if len(chains) == 0 || n < 4 || !(slices.Min(halves) < slices.Max(halves)) {
		return Diagnosis{math.NaN(), math.NaN(), math.NaN()}
	}
	bulk, median := normalScores(halves)
	distances := make([]float64, len(halves))
	for i, x := range halves {
		distances[i] = math.Abs(x - median)
	}
	folded, _ := normalScores(distances)
	d := Diagnosis{RHat: rHat(bulk, n/2), ESS: effectiveSize(bulk, n/2)}
	// Two values, equally often, fold onto one, and leave the folded R-hat undefined.
	if slices.Min(distances) < slices.Max(distances) {
		d.RHat = max(d.RHat, rHat(folded, n/2))
	}
	d.StdErr = stat.StdDev(all, nil) / math.Sqrt(effectiveSize(halves, n/2))
	return d
}

// normalScores replaces each draw by the normal quantile of its rank, with ties
// sharing their mean rank.
func normalScores(draws []float64) (scores []float64, median float64) {
	sorted := slices.Sorted(slices.Values(draws))
	n := len(sorted)
	scoreOf := map[float64]float64{}
	for first, limit := 0, 0; first < n; first = limit {
		for limit < n && sorted[limit] == sorted[first] {
			limit++
		}
		rank := float64(first+limit+1) / 2
		scoreOf[sorted[first]] = mathext.NormalQuantile((rank - 0.375) / (float64(n) + 0.25))
	}
	scores = make([]float64, n)
	for i, x := range draws {
		scores[i] = scoreOf[x]
	}
	return scores, (sorted[(n-1)/2] + sorted[n/2]) / 2
}

// variances returns the mean variance within chains of length n, laid end to
// end, and the estimate of the variance that also counts their disagreement.
func variances(draws []float64, n int) (within, pooled float64) {
	var means []float64
	for chain := range slices.Chunk(draws, n) {
		mean, variance := stat.MeanVariance(chain, nil)
		means = append(means, mean)
		within += variance
	}
	within /= float64(len(means))
	return within, within*float64(n-1)/float64(n) + stat.Variance(means, nil)
}

func rHat(draws []float64, n int) float64 {
	within, pooled := variances(draws, n)
	return math.Sqrt(pooled / within)
}

// effectiveSize sums autocorrelations in pairs of lags while the pairs stay
// positive, and never lets a pair exceed the one before: Geyer's initial
// monotone sequence.
func effectiveSize(draws []float64, n int) float64 {
	within, pooled := variances(draws, n)
	covariance := meanAutocovariance(draws, n)
	rho := func(lag int) float64 { return 1 - (within-covariance[lag])/pooled }
	tau, ceiling := -1.0, math.Inf(1)
	even, pair := 1.0, 1+rho(1)
	for lag := 2; lag < n-2 && pair > 0; lag += 2 {
		ceiling = min(ceiling, pair)
		tau += 2 * ceiling
		even = rho(lag)
		pair = even + rho(lag+1)
	}
	if even > 0 || pair >= 0 {
		tau += even
	}
	size := float64(len(draws))
	return size / max(tau, 1/math.Log10(size))
}

func meanAutocovariance(draws []float64, n int) []float64 {
	size := 1 << bits.Len(uint(2*n-1)) // room enough that no lag wraps round
	fft := fourier.NewFFT(size)
	padded := make([]float64, size)
	spectrum, power := make([]complex128, size/2+1), make([]complex128, size/2+1)
	for chain := range slices.Chunk(draws, n) {
		mean := stat.Mean(chain, nil)
		for i, x := range chain {
			padded[i] = x - mean
		}
		for i, z := range fft.Coefficients(spectrum, padded) {
			power[i] += complex((real(z)*real(z)+imag(z)*imag(z))/float64(size)/float64(len(draws)), 0)
		}
	}
	return fft.Sequence(padded, power)[:n]
}
