package nulltest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"graphmcmc/core/observe"
	"graphmcmc/core/sample"
	"graphmcmc/core/stats"
	"graphmcmc/core/weight"
)

// A Result is the outcome of a test.
type Result struct {
	Version   string `json:"version"`
	Seed      uint64 `json:"seed"`
	Vertices  int    `json:"vertices"`
	Edges     int    `json:"edges"`
	Connected bool   `json:"connected"`
	Replicas  int    `json:"replicas"`
	Samples   int64  `json:"samples"`
	BurnIn    int64  `json:"burn_in"`
	Thin      int64  `json:"thin"`

	weight.Counters // of the sampling, without the tail stage

	// Converged is nil if there are too few samples to judge. Verdict gives the
	// reason for that, or for false. Neither is about the tail stage.
	Converged *bool  `json:"converged"`
	Verdict   string `json:"verdict,omitempty"`

	Statistics map[Statistic]*Comparison `json:"statistics"`
	Tail       string                    `json:"tail,omitempty"` // what the tail stage found, if it was due
	Methods    string                    `json:"methods"`        // a sentence for a paper
}

// A Comparison sets the graph's value of a statistic beside the samples'.
type Comparison struct {
	Observed stats.Real `json:"observed"`
	Mean     stats.Real `json:"mean"`
	StdErr   stats.Real `json:"stderr"`
	SD       stats.Real `json:"sd"`
	Z        stats.Real `json:"z"`
	// AtLeast and AtMost count the samples that reach the observed value from each side.
	AtLeast int64 `json:"samples_at_least"`
	AtMost  int64 `json:"samples_at_most"`
	// The p-values are Monte Carlo ones: (r+1)/(n+1), where r of the n samples reach the
	// observed value. If none does, the tail stage may replace that one, and FromTail says so.
	Log10PUpper stats.Real `json:"log10_p_upper"`
	Log10PLower stats.Real `json:"log10_p_lower"`
	FromTail    bool       `json:"p_from_tail"`
	// Log10PStdErr is that of the smaller, as an estimate of the exact chance. It is
	// undefined where no sample reached the value, unless the tail stage did. PIsBound
	// says that the tail stage stopped short, and gave an upper bound on the exact chance.
	Log10PStdErr stats.Real `json:"log10_p_stderr"`
	PIsBound     bool       `json:"p_is_bound"`
	ESS          stats.Real `json:"ess"`
	RHat         stats.Real `json:"rhat"`
}

func (t *test) compare(drawn *sample.Result) *Result {
	r := &Result{
		Version: drawn.Version, Seed: drawn.Seed, Vertices: t.graph.Order(), Edges: len(t.graph.Edges()), Connected: t.Connected,
		Replicas: drawn.Replicas, Samples: drawn.Samples, BurnIn: drawn.BurnIn, Thin: drawn.Thin, Counters: drawn.Counters,
		Converged: drawn.Converged, Verdict: drawn.Verdict, Statistics: map[Statistic]*Comparison{},
	}
	for name, s := range drawn.Statistics {
		r.Statistics[name] = newComparison(s, float64(drawn.Samples))
	}
	return r
}

func newComparison(s *sample.Statistic, n float64) *Comparison {
	u, observed := stats.Undefined, stats.Real(s.Observed)
	c := &Comparison{
		Observed: observed, Mean: s.Mean, StdErr: s.StdErr, SD: s.SD, Z: (observed - s.Mean) / s.SD, AtLeast: s.AtLeast, AtMost: s.AtMost,
		Log10PUpper: u, Log10PLower: u, Log10PStdErr: u, ESS: s.ESS, RHat: s.RHat,
	}
	if !(observed + s.Mean).Defined() {
		return c
	}
	if s.SD == 0 {
		c.StdErr, c.Z = 0, u
	}
	upper, lower := float64(s.AtLeast+1)/(n+1), float64(s.AtMost+1)/(n+1)
	c.Log10PUpper, c.Log10PLower = stats.Real(math.Log10(upper)), stats.Real(math.Log10(lower))
	if s.ESS.Defined() {
		n = min(n, float64(s.ESS))
	}
	if p := min(upper, lower); min(s.AtLeast, s.AtMost) > 0 {
		c.Log10PStdErr = stats.Real(math.Sqrt((1-p)/(p*n)) / math.Ln10)
	}
	return c
}

// Names returns those of the statistics, in order.
func (r *Result) Names() []Statistic {
	return slices.SortedFunc(maps.Keys(r.Statistics), observe.Compare)
}

// PValues spells out the upper and the lower p-value.
func (c *Comparison) PValues() (upper, lower string) {
	spell := func(log10P, other stats.Real) string {
		switch p := stats.Real(math.Pow(10, float64(log10P))); {
		case log10P < other && c.PIsBound:
			return fmt.Sprintf("≤ 10^%.1f", math.Ceil(10*float64(log10P))/10)
		case log10P < other && !c.Log10PStdErr.Defined():
			return p.Text("%.2g (no sample)")
		case log10P < -3 || log10P < other && c.FromTail:
			return "10^(" + log10P.WithError(c.Log10PStdErr) + ")"
		default:
			return p.Text("%.2g")
		}
	}
	return spell(c.Log10PUpper, c.Log10PLower), spell(c.Log10PLower, c.Log10PUpper)
}

// triangles returns the comparison of triangles, or of transitivity, which has the same p-values.
func (r *Result) triangles() *Comparison {
	return cmp.Or(r.Statistics[Triangles], r.Statistics[Transitivity])
}
