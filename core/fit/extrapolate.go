package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"graphmcmc/core/stats"
)

const (
	// The exponent of an extrapolation is sought between these.
	leastExponent, mostExponent, exponentStep = 0.2, 2.5, 0.005
	// A power law has three parameters, and one size more is the least that can refute it.
	leastSizes = 4
	// Over a narrower span of sizes, any smooth curve passes for a power law.
	leastSpan = 4
	// An error is such that intervals of up to this many hold, whatever the exponent.
	sigmas = 3
	// A power law is only the leading term. For the others, a share of the way from the largest
	// size counts as error: a small one back to each size, and a large one on to the limit.
	shareToSize, shareToLimit = 0.01, 0.25
)

// An Extrapolation is y(N) = Limit + Amplitude·N^−Exponent.
type Extrapolation struct {
	Limit     Parameter `json:"limit"`
	Amplitude float64   `json:"amplitude"`
	Exponent  float64   `json:"exponent"`
	ChiSquare float64   `json:"chi_square"`
	Freedom   int       `json:"degrees_of_freedom"`
	Sizes     []int     `json:"sizes"` // those fitted
}

// At returns the fitted value at a size.
func (e *Extrapolation) At(n float64) float64 {
	return float64(e.Limit.Value) + e.Amplitude*math.Pow(n, -e.Exponent)
}

type measurement struct {
	n         int
	y, stderr float64
}

func (m measurement) weight() float64 { return 1 / (m.stderr*m.stderr + 1e-30) }

// extrapolate takes measurements by rising size, and returns their limit or why they support none.
func extrapolate(data []measurement) (*Extrapolation, error) {
	data = slices.Clone(data)
	for i, m := range data {
		data[i].stderr = math.Hypot(m.stderr, shareToSize*(m.y-data[len(data)-1].y))
	}
	data, err := asymptotic(data, func(data []measurement) float64 {
		best := leastChiSquare(scanExponents(data))
		return chance(best.ChiSquare, best.Freedom)
	})
	if err != nil {
		return nil, err
	}
	fits := scanExponents(data)
	e := leastChiSquare(fits)
	scale := misfit(e.ChiSquare, e.Freedom)
	// As the exponent goes to 0 the limit goes anywhere, so the data must rule that out.
	if fits[0].ChiSquare-e.ChiSquare < sigmas*sigmas*scale {
		return nil, errors.New("the values are not seen to level off: give larger sizes, or more precise runs")
	}
	if e.Exponent == fits[len(fits)-1].Exponent {
		return nil, fmt.Errorf("the values level off faster than N^−%v, so no exponent fits them", mostExponent)
	}
	way := float64(e.Limit.Value) - data[len(data)-1].y
	e.Limit.StdErr = stats.Real(math.Hypot(profileError(fits, e, scale), max(shareToLimit*math.Abs(way), rivalError(data, float64(e.Limit.Value)))))
	for _, m := range data {
		e.Sizes = append(e.Sizes, m.n)
	}
	return &e, nil
}

// asymptotic leaves out the smallest sizes until a law for large ones fits the rest.
// The function q gives the chance of that law's χ².
func asymptotic(data []measurement, q func([]measurement) float64) ([]measurement, error) {
	enough := func() bool { return len(data) >= leastSizes && data[len(data)-1].n >= leastSpan*data[0].n }
	if !enough() {
		return nil, fmt.Errorf("it takes %d usable sizes, the largest %d times the smallest or more, and there are %s", leastSizes, leastSpan, listSizes(data))
	}
	for ; enough(); data = data[1:] {
		if q(data) >= leastChance {
			return data, nil
		}
	}
	return nil, errors.New("χ² rejects a power of N: give larger sizes")
}

func listSizes(data []measurement) string {
	if len(data) == 0 {
		return "none"
	}
	var sizes []string
	for _, m := range data {
		sizes = append(sizes, strconv.Itoa(m.n))
	}
	return "only N = " + strings.Join(sizes, ", ")
}

// scanExponents returns the best fit at each exponent, where it is linear.
func scanExponents(data []measurement) (fits []Extrapolation) {
	for exponent := leastExponent; exponent <= mostExponent; exponent += exponentStep {
		limit, amplitude, chi2 := fitLine(data, func(n float64) float64 { return math.Pow(n, -exponent) })
		fits = append(fits, Extrapolation{Limit: limit, Amplitude: float64(amplitude.Value), Exponent: exponent, ChiSquare: chi2, Freedom: len(data) - 3})
	}
	return fits
}

func leastChiSquare(fits []Extrapolation) Extrapolation {
	return slices.MinFunc(fits, func(a, b Extrapolation) int { return cmp.Compare(a.ChiSquare, b.ChiSquare) })
}

// profileError is from the profile likelihood, which is lopsided: it is the limit's
// greatest change among the fits whose χ² is within k² of the least, over k.
func profileError(fits []Extrapolation, best Extrapolation, scale float64) (stderr float64) {
	for k := 1.0; k <= sigmas; k++ {
		for _, f := range fits {
			if room := best.ChiSquare + k*k*scale - f.ChiSquare; room > 0 {
				reach := math.Abs(float64(f.Limit.Value-best.Limit.Value)) + float64(f.Limit.StdErr)*math.Sqrt(room)
				stderr = max(stderr, reach/k)
			}
		}
	}
	return stderr
}

// rivalError keeps within two errors the limit of L + a/N + b·f(N), for each usual f
// that fits as well. Two terms of opposite sign make values turn back, and
// just before the turn they seem to have levelled off.
func rivalError(data []measurement, limit float64) (stderr float64) {
	for _, f := range []func(n float64) float64{
		func(n float64) float64 { return math.Log(n) / n },
		func(n float64) float64 { return 1 / math.Sqrt(n) },
	} {
		terms, ys := mat.NewDense(len(data), 3, nil), mat.NewVecDense(len(data), nil)
		for i, m := range data {
			n, weight := float64(m.n), math.Sqrt(m.weight())
			terms.SetRow(i, []float64{weight, weight / n, weight * f(n)})
			ys.SetVec(i, weight*m.y)
		}
		var factors, off mat.VecDense
		if factors.SolveVec(terms, ys) != nil {
			continue
		}
		off.MulVec(terms, &factors)
		off.SubVec(&off, ys)
		if chance(mat.Dot(&off, &off), len(data)-3) >= leastChance {
			stderr = max(stderr, math.Abs(factors.AtVec(0)-limit)/2)
		}
	}
	return stderr
}

// power returns the slope of logarithms against ln N, or why they support none.
func power(logs []measurement) (*Parameter, error) {
	logs, err := asymptotic(logs, func(logs []measurement) float64 {
		_, _, chi2 := fitLine(logs, math.Log)
		return chance(chi2, len(logs)-2)
	})
	if err != nil {
		return nil, err
	}
	_, slope, chi2 := fitLine(logs, math.Log)
	slope.StdErr *= stats.Real(math.Sqrt(misfit(chi2, len(logs)-2)))
	return &slope, nil
}

// fitLine fits a straight line against a function of the size.
func fitLine(data []measurement, of func(n float64) float64) (intercept, slope Parameter, chi2 float64) {
	var xs, ys, weights []float64
	var sum, first, second float64
	for _, m := range data {
		x, w := of(float64(m.n)), m.weight()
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
