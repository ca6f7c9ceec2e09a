package reference

import (
	"fmt"
	"maps"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// FalseAlarm is the chance that one statistical check fails a correct sampler
// with a new seed. The suite makes a few thousand, and its seeds are fixed.
const FalseAlarm = 1e-6

// Sigmas is the two-sided normal deviate of [FalseAlarm].
const Sigmas = 4.9

// Near reports whether got is within a finite tolerance of want. Unlike a test
// that the difference is too large, it is not satisfied by NaN.
func Near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance && !math.IsInf(tolerance, 0)
}

// Fit is Pearson's test of independent draws against a law. Values expected
// fewer than ten times are pooled.
func Fit[K comparable](counts map[K]int64, law map[K]float64) error {
	total := 0.0
	for x, count := range counts {
		total += float64(count)
		if law[x] == 0 {
			return fmt.Errorf("%v was drawn %d times, and is impossible", x, count)
		}
	}
	var chi2, bins, rareSeen, rareExpected, mass float64
	for x, p := range law {
		mass += p
		if seen, expected := float64(counts[x]), p*total; expected < 10 {
			rareSeen, rareExpected = rareSeen+seen, rareExpected+expected
		} else {
			chi2, bins = chi2+(seen-expected)*(seen-expected)/expected, bins+1
		}
	}
	if rareExpected > 0 {
		chi2, bins = chi2+(rareSeen-rareExpected)*(rareSeen-rareExpected)/max(rareExpected, 10), bins+1
	}
	// With every value pooled into one bin, χ² is 0 whatever was drawn.
	if total == 0 || bins < 2 && rareExpected > 0 {
		return fmt.Errorf("%v draws are too few to test", total)
	}
	if !Near(mass, 1, 1e-3) {
		return fmt.Errorf("the law's probabilities add up to %v", mass)
	}
	if p := (distuv.ChiSquared{K: max(bins-1, 1)}).Survival(chi2); !(p >= FalseAlarm) {
		return fmt.Errorf("χ² = %.1f over %v bins has p = %.2g", chi2, bins, p)
	}
	return nil
}

// Same is Pearson's test that two equally large sets of independent draws have
// one law. Values drawn fewer than twenty times in all are pooled.
func Same[K comparable](a, b map[K]int64) error {
	both := maps.Clone(a)
	maps.Copy(both, b)
	var chi2, bins, rareA, rareB float64
	for x := range both {
		if p, q := float64(a[x]), float64(b[x]); p+q < 20 {
			rareA, rareB = rareA+p, rareB+q
		} else {
			chi2, bins = chi2+(p-q)*(p-q)/(p+q), bins+1
		}
	}
	chi2 += (rareA - rareB) * (rareA - rareB) / max(rareA+rareB, 20)
	if p := (distuv.ChiSquared{K: max(bins, 1)}).Survival(chi2); !(p >= FalseAlarm) || bins < 2 {
		return fmt.Errorf("χ² = %.1f over %v bins has p = %.2g", chi2, bins, p)
	}
	return nil
}
