package nulltest

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"math"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/observe"
	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
	"graphmcmc/internal/session"
)

// A bound is an estimate plus this many standard errors.
const boundSigmas = 3

// A tailStage estimates the tail of the triangle count, when no sample has reached the observed one.
type tailStage struct {
	session.Job[*tail.Result]
	observed, fixed int64 // the triangles that it counts, and those that every graph has beside them
	upper           bool
}

func (t *test) startTail(ctx context.Context) error {
	r, c := t.result, t.result.triangles()
	if c == nil || !c.Observed.Defined() || min(c.AtLeast, c.AtMost) > 0 || t.NoTail || !t.Shard.Whole() {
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
	t.session.Noticef("no sample reached %d triangles: estimating that tail, for up to %v", all, t.Time)
	fileless := *t.session
	fileless.Folder = nil
	job, err := tail.Stage(&fileless, ensemble.Source{Graph: inner}, &tail.Config{
		Settings: tail.Settings{Observable: Triangles, Range: &wanted}, Totals: tail.Totals{Time: t.Time},
		Options: t.Options, Layout: t.Layout, Kernels: t.Kernels,
	})
	if err == nil && t.saved != nil {
		err = job.Load(gob.NewDecoder(bytes.NewReader(t.saved)))
	}
	if err != nil {
		return err
	}
	t.stage = &tailStage{job, observed, fixed, upper}
	return job.Start(ctx)
}

// adopt takes the estimate for the p-value. If that stops short, the chance of getting as far as it did is still a bound.
func (s *tailStage) adopt(r *Result, estimate *tail.Result) {
	observed, fixed, upper, floor := s.observed, s.fixed, s.upper, stats.Real(-math.Log10(float64(r.Samples+1)))
	log10P, stderr := floor, stats.Undefined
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
	for _, name := range []Statistic{Triangles, Transitivity} {
		if c := r.Statistics[name]; c != nil && log10P != floor {
			c.FromTail, c.PIsBound, c.Log10PStdErr = true, !stderr.Defined(), stderr
			if upper {
				c.Log10PUpper = log10P
			} else {
				c.Log10PLower = log10P
			}
		}
	}
}
