package nulltest

import (
	"context"
	"errors"
	"fmt"
	"math"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
)

// A bound is an estimate plus this many standard errors.
const boundSigmas = 3

// refine estimates the tail of the triangle count, if no sample reached the
// observed one. If the estimate stops short, the chance of getting as far as it
// did is still a bound.
func (t *test) refine(ctx context.Context, r *Result) error {
	c := r.triangles()
	if c == nil || !c.Observed.Defined() || min(c.AtLeast, c.AtMost) > 0 || t.NoTail {
		return nil
	}
	if t.Connected {
		r.Tail = "the tail of triangles is not estimated among connected graphs"
		return nil
	}
	// The triangles that reach outside the innermost factor are the same in every graph.
	all, inner := observe.Triangles(t.graph), t.graph.Innermost()
	observed, upper := observe.Triangles(inner), c.Observed > c.Mean
	fixed, typical := all-observed, int64(1)
	if all > 0 {
		typical = int64(math.Round(float64(c.Mean/c.Observed)*float64(all))) - fixed
	}
	wanted := tail.Range{max(observed, typical-tail.MostValues), typical}
	if upper {
		wanted = tail.Range{typical, min(observed, typical+tail.MostValues)}
	}
	if t.Notice != nil {
		t.Notice(fmt.Sprintf("no sample reached %d triangles: estimating that tail, for up to %v", all, t.Time))
	}
	estimate, err := tail.Run(ctx, ensemble.Source{Graph: inner}, tail.Config{
		Settings: tail.Settings{Observable: observe.TriangleCount, Range: &wanted}, Totals: tail.Totals{Time: t.Time},
		Options: t.Options, Layout: t.Layout, Kernels: t.Kernels,
	})
	if shortage, ok := errors.AsType[*memory.ShortageError](err); ok {
		r.Tail = "the tail stage is " + shortage.Error()
		return nil
	} else if err != nil {
		return err
	}
	t.adopt(r, estimate, observed, fixed, upper)
	return nil
}

func (t *test) adopt(r *Result, estimate *tail.Result, observed, fixed int64, upper bool) {
	log10P, stderr := t.floor(), stats.Undefined
	r.Tail = "the tail stage got no further than the samples in the time given"
	for _, point := range estimate.Distribution {
		beyond := point.AtMost
		if upper {
			beyond = point.AtLeast
		}
		if point.Value == observed {
			log10P, stderr = stats.Real(beyond.Log10P), stats.Real(beyond.StdErr)
			r.Tail = fmt.Sprintf("the p-value of triangles is from the tail stage, in %d steps", estimate.Steps)
			break
		}
		if bound := stats.Real(beyond.Log10P + boundSigmas*beyond.StdErr); bound < log10P && (point.Value < observed) == upper {
			log10P = bound
			r.Tail = fmt.Sprintf("the p-value of triangles is a bound: the tail stage got as far as %d of the %d triangles", fixed+point.Value, fixed+observed)
		}
	}
	t.refined = log10P != t.floor()
	for _, s := range []Statistic{Triangles, Transitivity} {
		if c := r.Statistics[s]; c != nil && t.refined {
			c.FromTail, c.PIsBound, c.Log10PStdErr = true, !stderr.Defined(), stderr
			if upper {
				c.Log10PUpper = log10P
			} else {
				c.Log10PLower = log10P
			}
		}
	}
}
