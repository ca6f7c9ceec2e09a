package nulltest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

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

func (t *test) result(ctx context.Context, drawn *sample.Result) *Result {
	r := &Result{
		Version: drawn.Version, Seed: drawn.Seed, Vertices: t.graph.Order(), Edges: len(t.graph.Edges()), Connected: t.Connected,
		Replicas: drawn.Replicas, Samples: drawn.Samples, BurnIn: drawn.BurnIn, Thin: drawn.Thin, Counters: drawn.Counters,
		Converged: drawn.Converged, Verdict: drawn.Verdict, Statistics: map[Statistic]*Comparison{},
	}
	gauge, observed := observe.NewGauge(t.graph.Degrees()), make([]float64, len(t.Statistics))
	gauge.Load(slices.Values(t.graph.Edges()))
	measure(ctx, gauge, t.Statistics, observed)
	for i, s := range t.Statistics {
		chains := make([][]float64, min(int64(t.Replicas), t.Samples))
		for index := range t.Samples {
			replica := index % int64(t.Replicas)
			chains[replica] = append(chains[replica], t.row(index)[i])
		}
		c := compare(observed[i], chains)
		r.Statistics[s] = c
		if r.Converged != nil && *r.Converged && c.RHat > sample.WorstRHat {
			r.Converged, r.Verdict = new(false), fmt.Sprintf("the replicas disagree on %v: R-hat is %.3g, above %v", s, float64(c.RHat), sample.WorstRHat)
		}
	}
	return r
}

func compare(observed float64, chains [][]float64) *Comparison {
	u := stats.Undefined
	c := &Comparison{Observed: stats.Real(observed), Mean: u, StdErr: u, SD: u, Z: u, Log10PUpper: u, Log10PLower: u, Log10PStdErr: u, ESS: u, RHat: u}
	if math.IsNaN(observed) { // It then is for every graph with these degrees.
		return c
	}
	// Values that differ by rounding alone are ties.
	tie := 1e-12 * max(math.Abs(observed), 1e-3)
	for _, chain := range chains {
		for i, x := range chain {
			if math.Abs(x-observed) <= tie {
				chain[i] = observed
			}
			if chain[i] >= observed {
				c.AtLeast++
			}
			if chain[i] <= observed {
				c.AtMost++
			}
		}
	}
	all, d := slices.Concat(chains...), stats.Diagnose(chains)
	n, atLeast, atMost := float64(len(all)), float64(c.AtLeast), float64(c.AtMost)
	mean, sd := stat.MeanStdDev(all, nil)
	if slices.Min(all) == slices.Max(all) && n > 1 {
		mean, sd, d.StdErr = all[0], 0, 0
	} else {
		c.Z = stats.Real((observed - mean) / sd)
	}
	c.Mean, c.SD, c.StdErr, c.ESS, c.RHat = stats.Real(mean), stats.Real(sd), stats.Real(d.StdErr), stats.Real(d.ESS), stats.Real(d.RHat)
	c.Log10PUpper, c.Log10PLower = stats.Real(math.Log10((atLeast+1)/(n+1))), stats.Real(math.Log10((atMost+1)/(n+1)))
	if min(atLeast, atMost) > 0 {
		p, effective := (min(atLeast, atMost)+1)/(n+1), n
		if d.ESS < n {
			effective = d.ESS
		}
		c.Log10PStdErr = stats.Real(math.Sqrt((1-p)/(p*effective)) / math.Ln10)
	}
	return c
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

// floor returns log10 of the least p-value that the samples alone can give.
func (t *test) floor() stats.Real { return stats.Real(-math.Log10(float64(t.Samples + 1))) }

// triangles returns the comparison of triangles, or of transitivity, which has the same p-values.
func (r *Result) triangles() *Comparison {
	if c := r.Statistics[Triangles]; c != nil {
		return c
	}
	return r.Statistics[Transitivity]
}
