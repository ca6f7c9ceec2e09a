package tail

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/observe"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
	"graphmcmc/core/weight"
)

// A Result is the estimate of a run. Unless a time limit cut the run or its
// pilot short, it is a function of the source, the settings and the seed.
type Result struct {
	Version    string             `json:"version"`
	Seed       uint64             `json:"seed"`
	Vertices   int                `json:"vertices"`
	ER         *ensemble.ER       `json:"er,omitempty"`
	Observable observe.Observable `json:"observable"`
	Method     Method             `json:"method"`
	Moves      erdosrenyi.Moves   `json:"moves"`
	Replicas   int                `json:"replicas"`
	Steps      int64              `json:"steps"` // the pilot's included
	PilotSteps int64              `json:"pilot_steps"`
	Acceptance stats.Real         `json:"acceptance"` // accepted / proposals

	// Converged is nil for a shard. Verdict gives the reason for that, or for false.
	Converged *bool  `json:"converged"`
	Verdict   string `json:"verdict,omitempty"`
	// Unreached is the wanted values that have no estimate, though graphs may have them.
	Unreached []Range `json:"unreached"`
	// NeverMet is the other wanted values with no estimate: no graph that has one was
	// met or built. Impossible gives a proof for those of them that have one.
	NeverMet   []Range         `json:"never_met"`
	Impossible []Impossibility `json:"impossible"`

	Distribution []Point        `json:"distribution"`
	Windows      []WindowReport `json:"windows"`
	Lowest       *Example       `json:"lowest"`
	Highest      *Example       `json:"highest"`
}

// An Impossibility is values that no graph has, and why.
type Impossibility struct {
	Values []Range `json:"values"`
	Reason string  `json:"reason"`
}

// NotFound returns the values that were never met, and are not known to be impossible.
func (r *Result) NotFound() (ranges []Range) {
	proven := map[int64]bool{}
	for _, impossible := range r.Impossible {
		for x := range within(impossible.Values) {
			proven[x] = true
		}
	}
	for x := range within(r.NeverMet) {
		if !proven[x] {
			ranges = extend(ranges, x)
		}
	}
	return ranges
}

func within(ranges []Range) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, r := range ranges {
			for x := r[low]; x <= r[high]; x++ {
				if !yield(x) {
					return
				}
			}
		}
	}
}

// A WindowReport describes one window, over all replicas.
type WindowReport struct {
	Kind        string  `json:"kind"` // simple, boltzmann or flat
	Temperature float64 `json:"temperature,omitempty"`
	Values      Range   `json:"values"`
	RoundTrips  int64   `json:"round_trips"`
	// With the next window up: the share of draws in common, and of exchanges made.
	Overlap   stats.Real      `json:"overlap"`
	Exchange  stats.Real      `json:"exchange_rate"`
	Used      bool            `json:"used"`
	Histogram stats.Histogram `json:"histogram"` // by value
}

// Name returns the window's kind, or its temperature.
func (w *WindowReport) Name() string {
	if w.Kind == boltzmann {
		return fmt.Sprintf("T = %.4g", w.Temperature)
	}
	return w.Kind
}

// WorstError returns the greatest standard error of log10 P, or 0 if there is no estimate.
func (r *Result) WorstError() float64 { return worstWithin(r.Distribution, Range{0, 1 << 62}) }

func worstWithin(points []Point, values Range) (worst float64) {
	for _, p := range points {
		if values.holds(p.Value) {
			worst = max(worst, p.StdErr)
		}
	}
	return worst
}

// extend adds a value to ascending ranges.
func extend(ranges []Range, x int64) []Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last][high] == x-1 {
		ranges[last][high] = x
		return ranges
	}
	return append(ranges, Range{x, x})
}

// missing sorts the wanted values that have no estimate. Those that are impossible are never met too.
func (j *job) missing(e *estimate) (unreached, neverMet []Range, impossible []Impossibility) {
	met, reach := j.pilot.met(), j.attained()
	for value := range e.seen {
		met[value] = true
	}
	for value := range met {
		reach = reach.including(value)
	}
	for side, complete := range j.pilot.Complete {
		if !complete || e.troubles[side] != "" || j.grid && e.troubles[high] != "" {
			reach[side] = j.bounds[side]
		}
	}
	unreached, neverMet, impossible = []Range{}, []Range{}, []Impossibility{}
	points := e.points
	for x := j.wanted[low]; x <= j.wanted[high]; x++ {
		if len(points) > 0 && points[0].Value == x {
			points = points[1:]
			continue
		}
		passed := len(points) > 0 && len(points) < len(e.points) || e.covered().holds(x) && len(e.points) > 0 && (j.grid || e.passes(x))
		if j.grid && e.troubles[high] != "" {
			passed = false
		}
		switch reason := j.whyImpossible(x); {
		case reason != "":
			neverMet, impossible = extend(neverMet, x), addImpossible(impossible, x, reason)
		case met[x] || j.possible(x) || reach.holds(x) && !passed:
			unreached = extend(unreached, x)
		default:
			neverMet = extend(neverMet, x)
		}
	}
	return unreached, neverMet, impossible
}

func addImpossible(list []Impossibility, x int64, reason string) []Impossibility {
	i := slices.IndexFunc(list, func(known Impossibility) bool { return known.Reason == reason })
	if i < 0 {
		i, list = len(list), append(list, Impossibility{Reason: reason})
	}
	list[i].Values = extend(list[i].Values, x)
	return list
}

// covered returns the values that the used windows are there to sample.
func (e *estimate) covered() Range {
	r := Range{1, 0}
	if e.used[low] <= e.used[high] {
		r = Range{e.windows[e.used[low]].Values[low], e.windows[e.used[high]].Values[high]}
	}
	return r
}

// passes reports whether the used windows met values on both sides of x.
func (e *estimate) passes(x int64) bool {
	return e.cells[0] < e.space.cells.First(x) && e.space.cells.First(x) < e.cells[len(e.cells)-1]
}

func (j *job) result(e *estimate) *Result {
	e.accumulate()
	r := &Result{
		Version: run.Version, Seed: *j.Seed, Vertices: j.source.Order(), ER: j.source.ER,
		Observable: j.Observable, Method: j.Method, Moves: j.Moves, Replicas: j.Replicas,
		PilotSteps: j.pilot.Steps, Distribution: append([]Point{}, e.points...), Windows: j.report(e),
	}
	var counters weight.Counters
	var records [2]record
	for _, replica := range j.replicas {
		for _, at := range replica.Team.Seats {
			counters = counters.Plus(at.walker.Counters())
			for side, own := range at.Records {
				if own.Found && records[side].beatenBy(own.Value, side) {
					records[side] = own
				}
			}
		}
	}
	r.Steps, r.Acceptance = r.PilotSteps+counters.Steps, stats.Real(float64(counters.Accepted)/float64(counters.Proposals))
	if records[low].Found {
		r.Lowest, r.Highest = &records[low].Example, &records[high].Example
	}
	r.Unreached, r.NeverMet, r.Impossible = j.missing(e)
	if r.Verdict = j.verdict(e, r); j.Shard.Whole() {
		r.Converged = new(r.Verdict == "")
	} else {
		r.Verdict = "this is one shard: merge them all to judge convergence"
	}
	return r
}

func (j *job) report(e *estimate) (reports []WindowReport) {
	for k, w := range e.windows {
		report := WindowReport{
			Kind: w.Kind, Temperature: w.Temperature, Values: w.Values, RoundTrips: e.totals[k].Crossings / 2,
			Histogram: j.byValue(e.totals[k].Counts), Overlap: stats.Undefined, Exchange: stats.Undefined, Used: e.used[low] <= k && k <= e.used[high],
		}
		if k+1 < len(e.windows) {
			swaps, offers := int64(0), (j.production.Ticks+int64(1-k%2))/2*int64(len(j.replicas))
			for _, replica := range j.replicas {
				swaps += replica.Team.Seats[k].Swaps
			}
			report.Overlap, report.Exchange = stats.Real(e.totals[k].Counts.Overlap(e.totals[k+1].Counts)), stats.Real(float64(swaps)/float64(offers))
		}
		reports = append(reports, report)
	}
	return reports
}

// verdict says why a result falls short, if it does.
func (j *job) verdict(e *estimate, r *Result) string {
	switch worst := r.WorstError(); {
	case len(r.Unreached) > 0:
	case len(r.Distribution) == 0:
		return fmt.Sprintf("no graph was found with %v from %v", j.Observable, j.wanted)
	case j.Precision > 0 && worst > j.Precision:
		return fmt.Sprintf("the worst standard error is %.2g, above the precision of %v", worst, j.Precision)
	default:
		return ""
	}
	var ranges, causes []string
	for _, gap := range r.Unreached[:min(len(r.Unreached), 6)] {
		ranges = append(ranges, gap.String())
	}
	if len(ranges) < len(r.Unreached) {
		ranges = append(ranges, "and more")
	}
	for side, trouble := range e.troubles {
		if trouble == "" && !j.pilot.Complete[side] {
			trouble = "the pilot got no further"
		}
		if trouble != "" {
			causes = append(causes, trouble)
		}
	}
	switch {
	case len(j.Temperatures) > 0 && e.troubles == [2]string{}:
		causes = []string{"the given temperatures do not sample them well enough"}
	case causes == nil:
		causes = []string{"walkers met them too seldom, or disagree there"}
	}
	return fmt.Sprintf("no estimate for %v %s: %s", j.Observable, strings.Join(ranges, ", "), strings.Join(slices.Compact(causes), "; "))
}
