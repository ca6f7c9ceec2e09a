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
		if fits = append(fits, fitLine(data, exponent)); fits[len(fits)-1].ChiSquare < fits[best].ChiSquare {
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

func fitLine(data []measurement, exponent float64) Extrapolation {
	var xs, ys, weights []float64
	var sum, first, second float64
	for _, m := range data {
		x, w := math.Pow(float64(m.n), -exponent), 1/(m.stderr*m.stderr+1e-30)
		xs, ys, weights = append(xs, x), append(ys, m.y), append(weights, w)
		sum, first, second = sum+w, first+w*x, second+w*x*x
	}
	limit, amplitude := stat.LinearRegression(xs, ys, weights, false)
	e := Extrapolation{Parameter{stats.Real(limit), stats.Real(math.Sqrt(second / (sum*second - first*first)))}, amplitude, exponent, 0, len(data) - 3}
	for i, x := range xs {
		e.ChiSquare += weights[i] * math.Pow(ys[i]-limit-amplitude*x, 2)
	}
	return e
}
