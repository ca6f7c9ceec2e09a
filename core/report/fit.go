package report

import (
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/fit"
)

func (p *page) fit(r *fit.Result) {
	p.Title = "Fits to tail runs"
	if r.Command != nil {
		p.Command = shellLine(r.Command)
	}
	limits := table{Title: "Extrapolations in N", Header: []string{"", "form", "λ at N = ∞", "−ln c", "α", "a goes as N to the"}}
	gumbels := table{Title: "Gumbel fits", Header: []string{"run", "N", "form", "values", "λ", "d0", "a", "χ² / degrees of freedom", "Q"}}
	withheld := table{Title: "What these runs do not support"}
	var found [2][]point
	var theory []point
	for i, s := range r.Series {
		p.series(&s, fmt.Sprint("series-", i+1))
		for _, line := range s.Withheld {
			withheld.add(s.Label(0), line)
		}
		for _, run := range s.Runs {
			for k, g := range []*fit.Gumbel{run.Gumbel, run.Modified} {
				if g != nil {
					lambda, d0, a := g.Cells()
					gumbels.add(run.Name, run.Vertices, fit.Forms[k], g.Range, lambda, d0, a,
						fmt.Sprintf("%.1f / %d", g.ChiSquare, g.Freedom), fmt.Sprintf("%.2g", g.Q))
				}
			}
		}
		for k, e := range []*fit.Extrapolation{s.PlainLambda, s.Lambda} {
			if e == nil {
				continue
			}
			correction := ""
			if e == s.Lambda && s.Correction != nil {
				correction = s.Correction.String()
			}
			limits.add(s.Label(0), fit.Forms[k], e.Limit, s.Theory.Text("%.4f"), fmt.Sprintf("%.2f", e.Exponent), correction)
			if s.Theory.Defined() {
				found[k] = append(found[k], fitted(float64(s.C)+0.005*float64(2*k-1), e.Limit))
			}
		}
	}
	if len(found[0]) > 1 {
		for c := 0.8 * found[0][0].x; c <= 1; c += 0.01 {
			theory = append(theory, point{x: c, y: -math.Log(c)})
		}
		c := p.chart("lambda", "The extrapolated λ", "c", "λ", "The line is the limit that theory gives. The dots are set a little apart.")
		c.add("−ln c", line, black, theory)
		for k, points := range found {
			c.add(fit.Forms[k]+" fits", dots, k, points)
		}
	}
	p.Tables = slices.DeleteFunc([]table{limits, withheld, gumbels}, func(t table) bool { return t.Rows == nil })
}

func fitted(x float64, y fit.Parameter) point { return point{x, float64(y.Value), float64(y.StdErr)} }

func (p *page) series(s *fit.Series, name string) {
	label, x := s.Label(0), s.Observable.String()
	law := p.chart(name+"-distribution", "The distribution of "+label, x, "log10 P", "")
	rate := p.chart(name+"-rate-function", "The rate function of "+label, x+" / N", "−ln P / N", "")
	var lambdas, corrections []point
	for k, run := range s.Runs {
		size := fmt.Sprint("N = ", run.Vertices)
		law.add(size, dots, k, logPoints(run.Points))
		rate.add(size, line, k, ratePoints(run.Points, run.Vertices))
		if g := run.Modified; g.Holds() {
			var curve []point
			for d, log10P := range g.Log10P(run.Vertices) {
				if g.Range[0] <= int64(d) && int64(d) <= g.Range[1] {
					curve = append(curve, point{x: float64(d), y: log10P})
				}
			}
			law.add("", line, black, curve)
			law.Caption = "The lines are modified Gumbel laws, over the values that they were fitted to."
			lambdas = append(lambdas, fitted(float64(run.Vertices), g.Lambda))
			corrections = append(corrections, fitted(float64(run.Vertices), g.A))
		}
	}
	var limit []point
	for _, r := range s.Rate {
		limit = append(limit, fitted(r.X, r.Limit))
	}
	rate.add("N = ∞", dots, black, limit)
	if len(lambdas) < 2 {
		return
	}
	c := p.chart(name+"-lambda", "λ of "+label, "N", "λ", "From the modified fits.")
	c.logX = true
	c.add("fits", dots, 0, lambdas)
	first, last := lambdas[0].x, lambdas[len(lambdas)-1].x
	if s.Lambda != nil {
		var curve []point
		for n := first; n < 4*last; n *= 1.1 {
			curve = append(curve, point{x: n, y: s.Lambda.At(n)})
		}
		c.add("power law", line, 0, curve)
	}
	c.add("−ln c", dashes, black, []point{{x: first, y: float64(s.Theory)}, {x: 4 * last, y: float64(s.Theory)}})
	c = p.chart(name+"-correction", "The Gaussian correction of "+label, "N", "a", "From the modified fits.")
	c.logX, c.logY = true, true
	c.add("fits", dots, 0, corrections)
	a := corrections[len(corrections)-1].y
	c.add("slope of 1/N", dashes, black, []point{{x: first, y: a * last / first}, {x: last, y: a}})
}
