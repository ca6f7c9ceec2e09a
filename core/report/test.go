package report

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"graphmcmc/core/nulltest"
	"graphmcmc/internal/session"
)

func (p *page) test(dir string) error {
	p.Title = "The network against graphs with the same degrees"
	var r nulltest.Result
	if err := session.ReadResult(dir, nulltest.Job, &r); errors.Is(err, fs.ErrNotExist) {
		p.Status, p.Doubt = "This test has not finished.", true
		return nil
	} else if err != nil {
		return err
	}
	header, rows, err := session.ReadTable(filepath.Join(dir, nulltest.ValuesName))
	if err != nil {
		return err
	}
	p.judge(r.Converged, r.Verdict)
	p.Notes = append(p.Notes, r.Methods)
	if r.Tail != "" {
		p.Notes = append(p.Notes, strings.ToUpper(r.Tail[:1])+r.Tail[1:]+".")
	}
	t := table{Title: "Statistics", Header: []string{"", "observed", "null mean", "null sd", "z", "p, at least", "p, at most", "R-hat"}}
	for _, s := range r.Names() {
		c, column := r.Statistics[s], slices.Index(header, s.String())
		// Folders from before 0.2.0 call 1/(n+1) a bound.
		c.PIsBound = c.PIsBound && float64(min(c.Log10PUpper, c.Log10PLower)) < -math.Log10(float64(r.Samples+1))-1e-9
		upper, lower := c.PValues()
		t.add(s, c.Observed.Text("%.7g"), c.Mean.WithError(c.StdErr), c.SD.Text("%.3g"), c.Z.Text("%.4g"), upper, lower, c.RHat.Text("%.3f"))
		if c.Observed.Defined() && column >= 0 {
			var values []float64
			for _, row := range rows {
				values = append(values, row[column])
			}
			p.chart(s.String(), "Histogram of "+s.String(), s.String(), "samples", "").against(values, float64(c.Observed), c.Observed.Text("%.7g"))
		}
	}
	p.Tables = append(p.Tables, t)
	return nil
}

// against draws a histogram, and the observed value if that leaves it legible.
func (c *chart) against(values []float64, observed float64, text string) {
	slices.Sort(values)
	least, most := values[0], values[len(values)-1]
	// Bars are whole multiples of the least gap, so that a lattice of values does not beat against them.
	gap := most - least
	for i, x := range values[1:] {
		if step := x - values[i]; step > 1e-9*(most-least) {
			gap = min(gap, step)
		}
	}

	if gap == 0 {
		gap = max(least, -least, 1e-3) / 50
	}
	width := gap * float64(int((most-least)/gap/30)+1)
	counts, tallest := map[int]float64{}, 0.0
	for _, x := range values {
		bin := int((x - least + gap/2) / width)
		counts[bin]++
		tallest = max(tallest, counts[bin])
	}
	l := layer{label: "null samples", style: bars, width: width}
	for _, bin := range slices.Sorted(maps.Keys(counts)) {
		l.points = append(l.points, point{x: least + (float64(bin)+0.5)*width - gap/2, y: counts[bin]})
	}
	c.layers, c.Caption = append(c.layers, l), "The network has "+text+"."
	if reach := 6*(most-least) + 10*width; observed < least-reach || observed > most+reach {
		c.Caption = "The network has " + text + ", which is off this scale."
		return
	}
	c.add("observed", line, 1, []point{{x: observed}, {x: observed, y: tallest}})
}
