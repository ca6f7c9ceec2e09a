package report

import (
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
)

func (p *page) tail(dir string) error {
	r, finished, err := tail.Load(dir)
	if err != nil || r == nil {
		p.Title, p.Status, p.Doubt = "A tail run", "This run has not finished, and has no checkpoint from beyond its pilot yet.", true
		return err
	}
	name := r.Observable.String()
	p.Title = fmt.Sprintf("Distribution of %s, on %d vertices with given degrees", name, r.Vertices)
	if r.ER != nil {
		p.Title = fmt.Sprintf("Distribution of %s in G(%d, %v/%d)", name, r.ER.N, r.ER.C, r.ER.N)
	}
	p.judge(r.Converged, r.Verdict)
	if !finished {
		p.Status, p.Doubt = "This run has not finished. At its last checkpoint: "+p.Status, true
	}
	p.Notes = append(p.Notes, fmt.Sprintf("%d steps by %v. The worst standard error of log10 P is %.2g.", r.Steps, r.Methods(), r.WorstError()))
	const hidden = "Bars are one standard error, and may be smaller than their dots."
	p.chart("distribution", "The distribution", name, "log10 P", hidden).add("", dots, 0, logPoints(r.Distribution))
	p.chart("rate-function", "The rate function", name+" / N", "−ln P / N", hidden).add("", dots, 0, ratePoints(r.Distribution, r.Vertices))
	var errs []point
	values := table{Title: "Estimates", Header: []string{name, "log10 P", "rate function", "independent blocks", "R-hat"}}
	for _, e := range r.Distribution {
		errs = append(errs, point{x: float64(e.Value), y: e.StdErr})
		values.add(e.Value, stats.Real(e.Log10P).WithError(stats.Real(e.StdErr)), stats.Real(e.Rate).WithError(stats.Real(e.RateStdErr)), e.ESS.Text("%.0f"), e.RHat.Text("%.3f"))
	}
	p.chart("errors", "The standard errors", name, "error of log10 P", "Walkers' errors add up outwards from the bulk, so neighbours' are alike. Those of direct draws are independent.").add("", dots, 0, errs)
	if len(r.Windows) > 0 {
		p.windows(r, name)
	}
	p.Tables = append(p.Tables, values)
	return nil
}

func (p *page) windows(r *tail.Result, name string) {
	c := p.chart("windows", "The overlap of windows", name, "log10 share of draws", "Each window's histogram. A dashed one was not used.")
	t := table{Title: "Windows", Header: []string{"weights", "values", "round trips", "overlap with next", "exchanges", "used"}}
	for k, w := range r.Windows {
		var points []point
		total := float64(w.Histogram.Total())
		for _, x := range w.Histogram.Values() {
			points = append(points, point{x: float64(x), y: math.Log10(float64(w.Histogram[x]) / total)})
		}
		points = slices.DeleteFunc(points, func(p point) bool { return p.y < -4 })
		c.add("", map[bool]style{true: line, false: dashes}[w.Used], k, points)
		t.add(w.Name(), w.Values, w.RoundTrips, (100 * w.Overlap).Text("%.1f%%"), (100 * w.Exchange).Text("%.1f%%"), w.Used)
	}
	p.Tables = append(p.Tables, t)
}

func logPoints(distribution []tail.Point) (points []point) {
	for _, p := range distribution {
		points = append(points, point{float64(p.Value), p.Log10P, p.StdErr})
	}
	return points
}

func ratePoints(distribution []tail.Point, n int) (points []point) {
	for _, p := range distribution {
		points = append(points, point{float64(p.Value) / float64(n), p.Rate, p.RateStdErr})
	}
	return points
}
