// Package fit makes the fits of Hartmann and Mézard, "Distribution of diameters
// for Erdős-Rényi random graphs", to the results of tail runs: Gumbel laws at
// each size, and the extrapolation in size of their parameters and of the rate function.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/observe"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
)

// A Result holds the fits to several runs.
type Result struct {
	Version string   `json:"version"`
	Command []string `json:"command,omitempty"` // the arguments that made it, if a command did
	Series  []Series `json:"series"`
}

// A Series is the runs of one observable and one c, by rising size.
type Series struct {
	Observable observe.Observable `json:"observable"`
	C          stats.Real         `json:"c"` // undefined for fixed degrees
	Runs       []Run              `json:"runs"`

	// Lambda is λ(N) = λ∞ + b·N^−α, from the modified fits, and PlainLambda the same
	// from the plain ones. Theory is −ln c, for c ≤ 1.
	Lambda      *Extrapolation `json:"lambda"`
	PlainLambda *Extrapolation `json:"plain_lambda"`
	Theory      stats.Real     `json:"minus_ln_c"`
	// Correction is the power of N by which the modified fits' a goes.
	Correction *Parameter  `json:"a_exponent"`
	Rate       []RateLimit `json:"rate_function"`
	// Withheld says what the runs do not support, and why.
	Withheld []string `json:"withheld"`
}

// A Run is the fits to one tail run. A fit is nil if the run did not converge, or
// has too few values for it.
type Run struct {
	Name      string       `json:"name"`
	Vertices  int          `json:"vertices"`
	Converged bool         `json:"converged"`
	Gumbel    *Gumbel      `json:"gumbel"`
	Modified  *Gumbel      `json:"modified_gumbel"`
	Points    []tail.Point `json:"distribution"`
}

// A Parameter is a fitted number.
type Parameter struct {
	Value  stats.Real `json:"value"`
	StdErr stats.Real `json:"stderr"`
}

func (p Parameter) String() string { return p.Value.WithError(p.StdErr) }

// A RateLimit is Φ_N(x) = Φ(x) + b·N^−β, at one x = value/N.
type RateLimit struct {
	X float64 `json:"x"`
	Extrapolation
}

// An Input is a tail run, with a name to know it by.
type Input struct {
	Name string
	*tail.Result
}

// Fit groups runs into series and fits them. A range, if given, is the values
// that both Gumbel fits use.
func Fit(inputs []Input, values *tail.Range) (*Result, error) {
	r := &Result{Version: run.Version}
	for _, in := range slices.SortedStableFunc(slices.Values(inputs), func(a, b Input) int { return cmp.Compare(a.Vertices, b.Vertices) }) {
		if len(in.Distribution) == 0 {
			return nil, run.Usagef("%s has no estimates to fit", in.Name)
		}
		c := stats.Undefined
		if in.ER != nil {
			c = stats.Real(in.ER.C)
		}
		i := slices.IndexFunc(r.Series, func(s Series) bool { return s.Observable == in.Observable && s.C == c })
		if i < 0 {
			i, r.Series = len(r.Series), append(r.Series, Series{Observable: in.Observable, C: c})
		}
		s := &r.Series[i]
		if len(s.Runs) > 0 && s.Runs[len(s.Runs)-1].Vertices == in.Vertices {
			return nil, run.Usagef("%s and %s are both of %s: give one run of each size", s.Runs[len(s.Runs)-1].Name, in.Name, s.Label(in.Vertices))
		}
		fitted := Run{Name: in.Name, Vertices: in.Vertices, Converged: in.Converged != nil && *in.Converged, Points: in.Distribution}
		if in.Observable == observe.Diameter {
			fitted.Gumbel, fitted.Modified = fitGumbel(in.Result, values, false), fitGumbel(in.Result, values, true)
		}
		s.Runs = append(s.Runs, fitted)
	}
	for i := range r.Series {
		r.Series[i].judge()
	}
	slices.SortStableFunc(r.Series, func(a, b Series) int {
		return cmp.Or(observe.Compare(a.Observable, b.Observable), cmp.Compare(a.C, b.C))
	})
	return r, nil
}

// Label names the series, and one size of it unless that is 0.
func (s *Series) Label(vertices int) string {
	label := s.Observable.String() + " with fixed degrees"
	if s.C.Defined() {
		label = fmt.Sprintf("%v at c = %v", s.Observable, float64(s.C))
	}
	if vertices > 0 {
		label += fmt.Sprintf(", N = %d", vertices)
	}
	return label
}

// judge keeps the Gumbel fits that the runs support, and finds the limits that those do.
func (s *Series) judge() {
	*s = Series{Observable: s.Observable, C: s.C, Runs: s.Runs, Theory: stats.Undefined}
	for i := range s.Runs {
		r := &s.Runs[i]
		r.Gumbel.judge()
		r.Modified.judge()
		if !r.Converged {
			r.Gumbel, r.Modified = nil, nil
			s.Withheld = append(s.Withheld, fmt.Sprintf("no fit uses N = %d: that run is not known to have converged", r.Vertices))
		}
	}
	if !s.C.Defined() {
		s.Withheld = append(s.Withheld, "no limit at N = ∞: these runs are not of one ensemble at several sizes")
		return
	}
	if s.Observable == observe.Diameter {
		s.extrapolateGumbels()
	}
	s.extrapolateRate()
}

func (s *Series) withhold(what string, why error) {
	if why != nil {
		s.Withheld = append(s.Withheld, fmt.Sprintf("no %s: %v", what, why))
	}
}

func (s *Series) extrapolateGumbels() {
	if s.C <= 1 {
		s.Theory = stats.Real(math.Log(1 / float64(s.C)))
	}
	var lambdas, plain, corrections []measurement
	for _, r := range s.Runs {
		if g := r.Gumbel; g.Holds() {
			plain = append(plain, g.measure(r.Vertices, g.Lambda))
		}
		if g := r.Modified; g.Holds() {
			lambdas = append(lambdas, g.measure(r.Vertices, g.Lambda))
			// The logarithm of a value that may be 0 has no standard error.
			if a := g.measure(r.Vertices, g.A); a.y > sigmas*a.stderr {
				corrections = append(corrections, measurement{a.n, math.Log(a.y), a.stderr / a.y})
			}
		}
	}
	var err error
	s.PlainLambda, err = extrapolate(plain)
	s.withhold("plain λ at N = ∞", err)
	s.Lambda, err = extrapolate(lambdas)
	s.withhold("modified λ at N = ∞", err)
	s.Correction, err = power(corrections)
	s.withhold("power of N for a", err)
}

// extrapolateRate gives one reason for the points that it leaves out: that of the point with the most sizes.
func (s *Series) extrapolateRate() {
	const grid = 40
	var reason error
	mostSizes := -1
	for k := 1.0; k < grid; k++ {
		var rates []measurement
		for _, r := range s.Runs {
			if m, covered := r.rateAt(k / grid); covered && r.Converged {
				rates = append(rates, m)
			}
		}
		limit, err := extrapolate(rates)
		if err == nil && limit.Limit.Value < 0 {
			err = errors.New("a power of N leads below 0, where no rate function goes")
		}
		if err == nil {
			s.Rate = append(s.Rate, RateLimit{k / grid, *limit})
		} else if len(rates) > mostSizes {
			reason, mostSizes = err, len(rates)
		}
	}
	s.withhold(fmt.Sprintf("rate function at N = ∞ for %d of %d points", grid-1-len(s.Rate), grid-1), reason)
}

// rateAt interpolates the rate function between two successive values. It leaves out
// the bulk, where P says how wide the peak is and not how fast the tail falls.
func (r *Run) rateAt(x float64) (m measurement, covered bool) {
	whole, part := math.Modf(x * float64(r.Vertices))
	i := slices.IndexFunc(r.Points, func(p tail.Point) bool { return p.Value == int64(whole) })
	if i < 0 || i+1 == len(r.Points) || r.Points[i+1].Value != int64(whole)+1 {
		return m, false
	}
	a, b := r.Points[i], r.Points[i+1]
	const log10Bulk = -2
	m = measurement{r.Vertices, a.Rate + part*(b.Rate-a.Rate), a.RateStdErr + part*(b.RateStdErr-a.RateStdErr)}
	return m, m.y*float64(m.n) > -log10Bulk*math.Ln10
}
