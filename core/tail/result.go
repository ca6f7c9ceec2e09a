package tail

import (
	"fmt"
	"math"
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

	// Direct is the values that independent graphs were drawn for, if any were. The windows are for those below.
	Direct *Range `json:"direct,omitempty"`

	Distribution []Point        `json:"distribution"`
	Windows      []WindowReport `json:"windows"`
	Lowest       *Example       `json:"lowest"`
	Highest      *Example       `json:"highest"`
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

// Methods says in words how the values were estimated.
func (r *Result) Methods() string {
	switch {
	case r.Direct == nil || r.Direct[low] > r.Direct[high]:
		return r.Method.String()
	case len(r.Windows) == 0:
		return "direct draws"
	}
	return fmt.Sprintf("direct draws from %d up and %v below", r.Direct[low], r.Method)
}

// WorstError returns the greatest standard error of log10 P, or 0 if there is no estimate.
func (r *Result) WorstError() float64 {
	return worstWithin(r.Distribution, Range{math.MinInt64, math.MaxInt64})
}

func worstWithin(points []Point, values Range) (worst float64) {
	for _, p := range points {
		if values.holds(p.Value) {
			worst = max(worst, p.StdErr)
		}
	}
	return worst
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
			keepRecords(&records, at.Records)
		}
	}
	r.Steps, r.Acceptance = r.PilotSteps+counters.Steps, stats.Real(float64(counters.Accepted)/float64(counters.Proposals))
	if j.direct != nil {
		r.NeverMet, r.Impossible = []Range{}, []Impossibility{}
		j.direct.addTo(r, &records)
	} else {
		r.Unreached, r.NeverMet, r.Impossible = j.missing(e)
	}
	if records[low].Found {
		r.Lowest, r.Highest = &records[low].Example, &records[high].Example
	}
	r.Verdict = j.verdict(e, r)
	if j.Shard.Whole() {
		r.Converged = new(r.Verdict == "")
	} else {
		r.Verdict = "this is one shard: merge them all to judge convergence"
	}
	return r
}

func (j *job) report(e *estimate) []WindowReport {
	reports := []WindowReport{}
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
	if j.direct != nil && j.direct.trouble(r) != "" {
		causes = append(causes, j.direct.trouble(r))
	}
	for side, trouble := range e.troubles {
		if !j.walks() || r.Unreached[0][low] > j.wanted[high] {
			break
		}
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
