package main

import (
	"graphmcmc/core/run"
	"graphmcmc/core/sample"
)

type resumeCommand struct {
	Dir     string   `arg:"" help:"The run folder."`
	Samples positive `group:"New totals:" placeholder:"K" help:"For sample: the samples over all replicas."`
	sessionFlags
}

func (r *resumeCommand) Run(c *console) error {
	options, err := r.options(c)
	if err != nil {
		return err
	}
	config := sample.Config{Totals: sample.Totals{Samples: int64(r.Samples)}, Options: options, Layout: r.Layout, Kernels: r.Kernels}
	result, err := sample.Resume(interruptible(), r.Dir, config)
	return printSample(c, result, withResumeHint(err, r.Dir))
}

type mergeCommand struct {
	Dirs []string `arg:"" name:"dir" help:"The run folders of all the shards."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for the whole run."`
}

func (m *mergeCommand) Run(c *console) error {
	options := run.Options{Out: m.Out, Notice: c.notice}
	result, err := sample.Merge(interruptible(), m.Dirs, sample.Config{Options: options})
	return printSample(c, result, err)
}
