package main

import (
	"fmt"
	"io"

	"graphmcmc/core/report"
)

type reportCommand struct {
	Dir string `arg:"" help:"The folder of a run, finished or live, or of a fit."`
	Out string `placeholder:"DIR" help:"Where report.html and the plots go (default: that folder)."`
}

func (r *reportCommand) Run(c *console) error {
	path, err := report.Write(r.Dir, r.Out)
	if err != nil {
		return err
	}
	return c.print(map[string]string{"report": path}, func(w io.Writer) { fmt.Fprintln(w, path) })
}
