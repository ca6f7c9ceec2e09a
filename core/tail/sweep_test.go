package tail_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/observe"
	"graphmcmc/core/tail"
	"graphmcmc/internal/reference"
)

// fromTerms sums and normalises the ln P of classes of graphs, by value.
func fromTerms(terms map[int64][]float64) log10s {
	exact, all := log10s{}, []float64{}
	for _, logs := range terms {
		all = append(all, logs...)
	}
	for value, logs := range terms {
		exact[value] = (floats.LogSumExp(logs) - floats.LogSumExp(all)) / math.Ln10
	}
	return exact
}

func erLaw(n int, c float64, o observe.Observable) log10s {
	terms := map[int64][]float64{}
	for _, row := range reference.Table("er-counts", "n", fmt.Sprint(n), "observable", o.String()) {
		terms[row.Int("value")] = append(terms[row.Int("value")], math.Log(row.Float("graphs"))+row.Float("edges")*math.Log(c/(float64(n)-c)))
	}
	return fromTerms(terms)
}

func degreeLaw(list string, o observe.Observable) log10s {
	terms := map[int64][]float64{}
	for _, row := range reference.Table("degree-counts", "degrees", list, "observable", o.String()) {
		terms[row.Int("value")] = []float64{math.Log(row.Float("graphs"))}
	}
	return fromTerms(terms)
}

func degrees(list string) ensemble.Source { return ensemble.Source{Degrees: reference.Degrees(list)} }

// checkHonest holds a result, converged or not, against a whole law. It may leave values
// unreached, but may not get one wrong, invent one, or pass one over that a graph has.
func (exact log10s) checkHonest(t *testing.T, r *tail.Result) {
	t.Helper()
	if len(exact) == 0 || len(r.Distribution) == 0 {
		t.Errorf("%d exact values and %d estimates: %s", len(exact), len(r.Distribution), r.Verdict)
	}
	for _, p := range r.Distribution {
		want, possible := exact[p.Value]
		if off := math.Abs(p.Log10P - want); !possible || !(off <= 4.5*p.StdErr || off <= min(0.3, 6*p.StdErr+0.001)) {
			t.Errorf("value %d: got %.3f ± %.3f, want %.3f", p.Value, p.Log10P, p.StdErr, want)
		}
	}
	for value, want := range exact {
		if slices.ContainsFunc(r.NeverMet, func(gap tail.Range) bool { return gap[0] <= value && value <= gap[1] }) {
			t.Errorf("value %d is listed as never met, and has log10 P = %.1f", value, want)
		}
	}
}

type sweepCase struct {
	name   string
	source ensemble.Source
	o      observe.Observable
	exact  log10s
}

func sweepCases() (cases []sweepCase) {
	var lists []string
	for _, row := range reference.Table("degree-counts") {
		lists = append(lists, row["degrees"])
	}
	lists = slices.Compact(lists)
	for _, o := range reference.Observables {
		for _, n := range []int{8, 10} {
			for _, p := range []float64{0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.39, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99} {
				c := max(p*float64(n), 0.01)
				cases = append(cases, sweepCase{fmt.Sprintf("%v er %d,%.3g", o, n, c), er(n, c), o, erLaw(n, c, o)})
			}
		}
		for _, list := range lists {
			cases = append(cases, sweepCase{fmt.Sprint(o, " degrees ", list), degrees(list), o, degreeLaw(list, o)})
		}
	}
	return cases
}

// MCMC_LONG=1 takes every 17th run of one seed, and MCMC_LONG=all every run of two. With
// errors of 0.1 or less, a sound value is 4.5 of them out once in 100,000.
func TestSweepAgainstEnumeration(t *testing.T) {
	reference.SkipUnlessLong(t)
	all, runs := os.Getenv("MCMC_LONG") == "all", 0
	for round := range 2 {
		for _, c := range sweepCases() {
			for _, method := range methods {
				runs++
				if !all && (round > 0 || runs%17 != 0) {
					continue
				}
				seed := uint64(runs)
				t.Run(fmt.Sprint("round ", round, " ", method, " ", c.name), func(t *testing.T) {
					start := time.Now()
					r := estimate(t, c.source, tail.Settings{Observable: c.o, Method: method}, tail.Totals{}, seed)
					deviation, sigmas, compared := c.exact.worst(r)
					t.Logf("seed %d, %.1f s, %.2g steps, pilot %.2g, %d of %d values, off by up to %.2f or %.1f errors; %s",
						seed, time.Since(start).Seconds(), float64(r.Steps), float64(r.PilotSteps), compared, len(c.exact), deviation, sigmas, r.Verdict)
					c.exact.checkHonest(t, r)
				})
			}
		}
	}
}
