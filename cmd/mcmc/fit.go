package main

import (
	"fmt"
	"io"
	"os"

	"graphmcmc/core/fit"
	"graphmcmc/core/tail"
)

type fitCommand struct {
	Dirs  []string   `arg:"" name:"dir" help:"The folders of finished tail runs. Four or more sizes of one c are extrapolated, if they support a limit."`
	Range *rangeFlag `placeholder:"LO,HI" help:"The diameters to fit (default: from 1e-2 of the peak on its left, to 1e-3 on its right for the plain law and 1e-12 for the modified)."`
	Out   string     `placeholder:"DIR" help:"A folder for the fit, to report on."`
}

func (f *fitCommand) Run(c *console) error {
	r, err := fit.Folders(f.Dirs, (*tail.Range)(f.Range))
	if err != nil {
		return err
	}
	r.Command = os.Args[1:]
	if f.Out != "" {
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
				lambda, d0, a := g.Cells()
				fmt.Fprintf(w, "%s%d\t%s\t%v\t%v\t%v\t%v\t%.1f / %d\t%.2g\n", header, run.Vertices, fit.Forms[k], g.Range, lambda, d0, a, g.ChiSquare, g.Freedom, g.Q)
				header = ""
			}
		}
	}
	fmt.Fprintln(w)
	for k, e := range []*fit.Extrapolation{s.PlainLambda, s.Lambda} {
		if e != nil {
			fmt.Fprintf(w, "%s λ at N = ∞\t%v, approached as N^−%.2f from N = %d up (χ² / freedom %.1f / %d)\n", fit.Forms[k], e.Limit, e.Exponent, e.Sizes[0], e.ChiSquare, e.Freedom)
		}
	}
	if s.Theory.Defined() {
		fmt.Fprintf(w, "−ln c\t%.4f\n", s.Theory)
	}
	if s.Correction != nil {
		fmt.Fprintf(w, "a goes as\tN^(%v)\n", s.Correction)
	}
	for _, line := range s.Withheld {
		fmt.Fprintln(w, line)
	}
	if s.Rate != nil {
		fmt.Fprintln(w, "\nvalue/N\trate function at N = ∞")
	}
	for _, r := range s.Rate {
		fmt.Fprintf(w, "%.3f\t%v\n", r.X, r.Limit)
	}
	fmt.Fprintln(w)
}
