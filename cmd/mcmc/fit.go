package main

import (
	"fmt"
	"io"
	"os"

	"graphmcmc/core/fit"
	"graphmcmc/core/tail"
)

type fitCommand struct {
	Dirs  []string   `arg:"" name:"dir" help:"The folders of finished tail runs. Three or more sizes of one c are extrapolated."`
	Range *rangeFlag `placeholder:"LO,HI" help:"The diameters to fit (default: from 1e-2 of the peak on its left, to 1e-3 on its right for the plain law and 1e-12 for the modified)."`
	Out   string     `placeholder:"DIR" help:"A folder for the fit, to report on."`
}

func (f *fitCommand) Run(c *console) error {
	r, err := fit.Folders(f.Dirs, (*tail.Range)(f.Range))
	if err != nil {
		return err
	}
	if r.Command = os.Args[1:]; f.Out != "" {
		if err := r.Save(f.Out); err != nil {
			return err
		}
	}
	return c.print(r, func(w io.Writer) {
		for _, s := range r.Series {
			printSeries(w, &s)
		}
	})
}

func printSeries(w io.Writer, s *fit.Series) {
	fmt.Fprintf(w, "%s\n", s.Label(0))
	header := "\nN\tGumbel\tvalues\tλ\td0\ta\tχ² / freedom\tQ\n"
	for _, run := range s.Runs {
		for k, g := range []*fit.Gumbel{run.Gumbel, run.Modified} {
			if g != nil {
				fmt.Fprintf(w, "%s%d\t%s\t%v\t%v\t%v\t%v\t%.1f / %d\t%.2g\n", header, run.Vertices, fit.Forms[k], g.Range, g.Lambda, g.D0, g.A, g.ChiSquare, g.Freedom, g.Q)
				header = ""
			}
		}
	}
	fmt.Fprintln(w)
	for _, run := range s.Runs {
		if !run.Converged {
			fmt.Fprintf(w, "%s did not converge: only the values that it estimated are used\n", shown(run.Name))
		}
	}
	for k, e := range []*fit.Extrapolation{s.PlainLambda, s.Lambda} {
		if e != nil {
			fmt.Fprintf(w, "%s λ at N = ∞\t%v, approached as N^−%.2f (χ² / freedom %.1f / %d)\n", fit.Forms[k], e.Limit, e.Exponent, e.ChiSquare, e.Freedom)
		}
	}
	if s.Theory.Defined() {
		fmt.Fprintf(w, "−ln c\t%.4f\n", s.Theory)
	}
	if s.Correction != nil {
		fmt.Fprintf(w, "a goes as\tN^(%v)\n", s.Correction)
	}
	if s.Rate == nil {
		fmt.Fprint(w, "extrapolating the rate function takes three sizes that level off at the same value/N\n\n")
		return
	}
	fmt.Fprintln(w, "\nvalue/N\trate function at N = ∞")
	for _, r := range s.Rate {
		fmt.Fprintf(w, "%.3f\t%v\n", r.X, r.Limit)
	}
	fmt.Fprintln(w)
}
