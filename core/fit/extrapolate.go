package fit

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"graphmcmc/core/stats"
)

// The exponent of an extrapolation is sought between these.
const leastExponent, mostExponent, exponentStep = 0.2, 2.5, 0.005

// An Extrapolation is y(N) = Limit + Amplitude·N^−Exponent.
type Extrapolation struct {
	Limit     Parameter `json:"limit"`
	Amplitude float64   `json:"amplitude"`
	Exponent  float64   `json:"exponent"`
	ChiSquare float64   `json:"chi_square"`
	Freedom   int       `json:"degrees_of_freedom"`
}

// At returns the fitted value at a size.
func (e *Extrapolation) At(n float64) float64 {
	return float64(e.Limit.Value) + e.Amplitude*math.Pow(n, -e.Exponent)
}

type measurement struct {
	n         int
	y, stderr float64
}

// extrapolate needs three sizes. For a given exponent the fit is linear, so it
// scans the exponents. The limit's error is its greatest change among the fits
// whose χ² is within 1 of the least, or within χ² per degree of freedom if that is more.
func extrapolate(data []measurement) *Extrapolation {
	if len(data) < 3 {
		return nil
	}
	var fits []Extrapolation
	best := 0
	for exponent := leastExponent; exponent <= mostExponent; exponent += exponentStep {
		if fits = append(fits, fitPower(data, exponent)); fits[len(fits)-1].ChiSquare < fits[best].ChiSquare {
			best = len(fits) - 1
		}
	}
	e := fits[best]
	allowed := max(e.ChiSquare/float64(max(e.Freedom, 1)), 1)
	for _, f := range fits {
		if room := e.ChiSquare + allowed - f.ChiSquare; room > 0 {
			reach := stats.Real(math.Abs(float64(f.Limit.Value-e.Limit.Value))) + f.Limit.StdErr*stats.Real(math.Sqrt(room))
			e.Limit.StdErr = max(e.Limit.StdErr, reach)
		}
	}
	return &e
}

func fitPower(data []measurement, exponent float64) Extrapolation {
	limit, amplitude, chi2 := fitLine(data, func(n float64) float64 { return math.Pow(n, -exponent) })
	return Extrapolation{limit, float64(amplitude.Value), exponent, chi2, len(data) - 3}
}

// power returns the slope of logarithms against ln N, with its error widened by any misfit.
func power(logs []measurement) *Parameter {
	if len(logs) < 2 {
		return nil
	}
	_, slope, chi2 := fitLine(logs, math.Log)
	slope.StdErr *= stats.Real(math.Sqrt(max(chi2/float64(max(len(logs)-2, 1)), 1)))
	return &slope
}

// fitLine fits a straight line against a function of the size.
func fitLine(data []measurement, of func(n float64) float64) (intercept, slope Parameter, chi2 float64) {
	var xs, ys, weights []float64
	var sum, first, second float64
	for _, m := range data {
		x, w := of(float64(m.n)), 1/(m.stderr*m.stderr+1e-30)
		xs, ys, weights = append(xs, x), append(ys, m.y), append(weights, w)
		sum, first, second = sum+w, first+w*x, second+w*x*x
	}
	a, b := stat.LinearRegression(xs, ys, weights, false)
	for i, x := range xs {
		off := ys[i] - a - b*x
		chi2 += weights[i] * off * off
	}
	determinant := sum*second - first*first
	return Parameter{stats.Real(a), stats.Real(math.Sqrt(second / determinant))}, Parameter{stats.Real(b), stats.Real(math.Sqrt(sum / determinant))}, chi2
}
