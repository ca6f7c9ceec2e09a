package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
)

// Forms names the two laws that are fitted.
var Forms = [2]string{"plain", "modified"}

// A Gumbel is P(d) ∝ exp(−λ(d − d0) − exp(−λ(d − d0)) − a(d − d0)²), normalised
// over the possible d. The plain law has a = 0. A law that χ² rejects has no parameters.
type Gumbel struct {
	Lambda Parameter  `json:"lambda"`
	D0     Parameter  `json:"d0"`
	A      Parameter  `json:"a"`
	Range  tail.Range `json:"range"`

	ChiSquare float64 `json:"chi_square"`
	Freedom   int     `json:"degrees_of_freedom"`
	Q         float64 `json:"q"` // the chance of so large a χ² if the form is right
	Rejected  bool    `json:"rejected"`
}

// Holds reports whether there is a fit, and χ² allows it.
func (g *Gumbel) Holds() bool { return g != nil && g.Q >= leastChance }

// Log10P returns the fitted law over the diameters of graphs on n vertices.
func (g *Gumbel) Log10P(n int) []float64 {
	law := logLaw(n, []float64{float64(g.Lambda.Value), float64(g.D0.Value), float64(g.A.Value)})
	floats.Scale(1/math.Ln10, law)
	return law
}

func (g *Gumbel) judge() {
	if g != nil && !g.Holds() {
		none := Parameter{stats.Undefined, stats.Undefined}
		g.Lambda, g.D0, g.A, g.Rejected = none, none, none, true
	}
}

// Cells gives λ, d0 and a for a table.
func (g *Gumbel) Cells() (lambda, d0, a string) {
	if !g.Holds() {
		return "rejected", "", ""
	}
	return g.Lambda.String(), g.D0.String(), g.A.String()
}

// measure widens a parameter's error where the form fits badly, since it is then
// less sure than the noise says.
func (g *Gumbel) measure(n int, p Parameter) measurement {
	return measurement{n, float64(p.Value), float64(p.StdErr) * math.Sqrt(misfit(g.ChiSquare, g.Freedom))}
}

// logLaw takes λ, d0 and perhaps a.
func logLaw(n int, parameters []float64) []float64 {
	law := make([]float64, n)
	for d := range law {
		x := float64(d) - parameters[1]
		law[d] = -parameters[0]*x - math.Exp(min(-parameters[0]*x, 300))
		if len(parameters) > 2 {
			law[d] -= parameters[2] * x * x
		}
	}
	floats.AddConst(-floats.LogSumExp(law), law)
	return law
}

// usualRange starts where P first reaches a hundredth of its peak, as the form
// does not hold for nearly empty graphs. The plain law runs to where P has fallen
// to a thousandth of its peak, and the modified one to 10^-12 of it. A range that
// grew as fast as N would keep λ from its limit.
func usualRange(r *tail.Result, peak tail.Point, modified bool) tail.Range {
	values := tail.Range{peak.Value, peak.Value}
	for _, p := range r.Distribution {
		if p.Log10P > peak.Log10P-2 {
			values[0] = min(values[0], p.Value)
		}
		if p.Log10P > peak.Log10P-3 || modified && p.Log10P > peak.Log10P-12 {
			values[1] = max(values[1], p.Value)
		}
	}
	return values
}

// fitGumbel fits the steps from each ln P to the next. A walk measures those
// nearly independently, whereas the errors of ln P itself add up along the tail. Direct
// draws make neighbouring steps err in opposite ways, which widens the spread of χ² a little.
// The form is only approximate, so the steps are weighted as if none were known
// better than it: otherwise the fit would depend on where a run spent its effort.
func fitGumbel(r *tail.Result, values *tail.Range, modified bool) *Gumbel {
	peak := slices.MaxFunc(r.Distribution, func(a, b tail.Point) int { return int(math.Copysign(1, a.Log10P-b.Log10P)) })
	g := &Gumbel{Range: usualRange(r, peak, modified)}
	if values != nil {
		g.Range = *values
	}
	points := slices.DeleteFunc(slices.Clone(r.Distribution), func(p tail.Point) bool { return p.Value < g.Range[0] || p.Value > g.Range[1] })
	parameters := []float64{math.Pow(10, peak.Log10P) * math.E, float64(peak.Value)}
	if modified {
		parameters = append(parameters, 0)
	}
	g.Freedom = len(points) - 1 - len(parameters)
	if g.Freedom < 1 {
		return nil
	}
	const formError = 0.1
	var measured, errs []float64
	var pulls [][][]float64
	for i, p := range points[1:] {
		pulls = append(pulls, stats.Combine([]float64{1, -1}, p.Influence, points[i].Influence))
		measured = append(measured, max(stats.DiagnoseBlocks(pulls[i]).StdErr, 1e-9))
		errs = append(errs, math.Hypot(measured[i], formError))
	}
	residuals := func(out, parameters []float64) {
		law := logLaw(r.Vertices, parameters)
		for i, p := range points[1:] {
			out[i] = (law[p.Value] - law[points[i].Value] - math.Ln10*(p.Log10P-points[i].Log10P)) / errs[i]
		}
	}
	left, response := leastSquares(residuals, len(errs), parameters)
	if response == nil {
		return nil
	}
	floats.Mul(left, errs)
	floats.Div(left, measured)
	g.ChiSquare = floats.Dot(left, left)
	g.Q = chance(g.ChiSquare, g.Freedom)
	for k, value := range parameters {
		weights := floats.DivTo(make([]float64, len(errs)), response.RawRowView(k), errs)
		*[]*Parameter{&g.Lambda, &g.D0, &g.A}[k] = Parameter{stats.Real(value), stats.Real(stats.DiagnoseBlocks(stats.Combine(weights, pulls...)).StdErr)}
	}
	return g
}

// leastSquares improves the parameters by Gauss–Newton steps, each halved until
// it helps. It returns the residuals, and how the parameters respond to each residual, or
// nil if they are not determined.
func leastSquares(residuals func(out, parameters []float64), n int, parameters []float64) (left []float64, response *mat.Dense) {
	now, trial, jacobian := make([]float64, n), make([]float64, n), mat.NewDense(n, len(parameters), nil)
	residuals(now, parameters)
	for range 200 {
		fd.Jacobian(jacobian, residuals, parameters, &fd.JacobianSettings{Formula: fd.Central, Step: 1e-7})
		var normal mat.Dense
		var step mat.VecDense
		normal.Mul(jacobian.T(), jacobian)
		response = new(mat.Dense)
		if response.Solve(&normal, jacobian.T()) != nil {
			return nil, nil
		}
		step.MulVec(response, mat.NewVecDense(n, now))
		chi2 := floats.Dot(now, now)
		for size := 1.0; ; size /= 2 {
			moved := floats.AddScaledTo(make([]float64, len(parameters)), parameters, -size, step.RawVector().Data)
			residuals(trial, moved)
			if moved[0] > 0 && floats.Dot(trial, trial) < chi2*(1-1e-10) {
				copy(parameters, moved)
				copy(now, trial)
				break
			} else if size < 1e-9 {
				return now, response
			}
		}
	}
	return nil, nil
}
