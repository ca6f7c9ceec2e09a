package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"graphmcmc/core/nulltest"
	"graphmcmc/core/run"
	"graphmcmc/core/sample"
	"graphmcmc/core/tail"
)

type resumeCommand struct {
	Dir     string   `arg:"" help:"The run folder."`
	Samples positive `group:"Stopping a sample:" placeholder:"K" help:"The new total of samples, over all replicas."`
	tailTotals
	sessionFlags
}

func (r *resumeCommand) Run(c *console) error {
	return resumable(r.Dir, func(ctx context.Context) error { return r.resume(ctx, c) })
}

func (r *resumeCommand) resume(ctx context.Context, c *console) error {
	options, err := r.options(c)
	if err != nil {
		return err
	}
	manifest, err := run.ReadManifest(r.Dir)
	if err != nil {
		return err
	}
	if manifest.Job == tail.Job {
		if r.Samples != 0 {
			return run.Usagef("%s holds a tail run, which takes --precision, --time or --steps, and not --samples", r.Dir)
		}
		result, err := tail.Resume(ctx, r.Dir, tail.Config{Totals: r.totals(), Options: options, Layout: r.Layout, Kernels: r.Kernels})
		return printTail(c, result, err)
	}
	if manifest.Job == nulltest.Job {
		if r.Precision != 0 || r.Steps != 0 {
			return run.Usagef("%s holds a test, which takes --samples and --time, and not --precision or --steps", r.Dir)
		}
		totals := nulltest.Totals{Samples: int64(r.Samples), Time: time.Duration(r.Time)}
		result, err := nulltest.Resume(ctx, r.Dir, nulltest.Config{Totals: totals, Options: options, Layout: r.Layout, Kernels: r.Kernels})
		return printTest(c, result, r.Dir, err)
	}
	if r.tailTotals != (tailTotals{}) {
		return run.Usagef("%s holds a sample run, which takes --samples, and not --precision, --time or --steps", r.Dir)
	}
	config := sample.Config{Totals: sample.Totals{Samples: int64(r.Samples)}, Options: options, Layout: r.Layout, Kernels: r.Kernels}
	result, err := sample.Resume(ctx, r.Dir, config)
	return printSample(c, result, err)
}

type mergeCommand struct {
	Dirs []string `arg:"" name:"dir" help:"The run folders of all the shards."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for the whole run."`
}

func (m *mergeCommand) Run(c *console) error {
	err := abandonable(func(ctx context.Context) error { return m.merge(ctx, c) })
	if _, stopped := errors.AsType[interrupted](err); stopped {
		return fmt.Errorf("%w; the same command will finish the merge", err)
	}
	return err
}

func (m *mergeCommand) merge(ctx context.Context, c *console) error {
	manifest, err := run.ReadManifest(m.Dirs[0])
	if err != nil {
		return err
	}
	options := run.Options{Out: m.Out, Notice: c.notice}
	if manifest.Job == tail.Job {
		result, err := tail.Merge(ctx, m.Dirs, tail.Config{Options: options})
		return printTail(c, result, err)
	}
	result, err := sample.Merge(ctx, m.Dirs, sample.Config{Options: options})
	return printSample(c, result, err)
}
