// Package nulltest asks whether a network is surprising, given its degrees.
//
// It compares the network with uniform samples of the graphs with those degrees.
// If none of them comes near its number of triangles, it goes on to estimate that
// tail, and so gives a p-value far below one over the number of samples.
package nulltest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/run"
	"graphmcmc/core/sample"
	"graphmcmc/core/switching"
	"graphmcmc/kernels"
)

const (
	// Job is the name of this job in a run folder's manifest.
	Job = "test"
	// ValuesName is the table of every sample's statistics in the run folder.
	ValuesName = "samples.tsv"
	// DefaultTime is the most that the tail stage takes if no time is given.
	DefaultTime = 30 * time.Second
)

// Settings fix the comparison.
type Settings struct {
	Statistics []Statistic `json:"stat"` // nil means all but the two of distances
	Connected  bool        `json:"connected"`
	NoTail     bool        `json:"no_tail"`
	BurnIn     *int64      `json:"burn_in"` // nil measures it
	Thin       int64       `json:"thin"`    // 0 measures it
}

// Totals say how far a test goes.
type Totals struct {
	Samples int64         `json:"samples"` // 0 means 1,000
	Time    time.Duration `json:"time_ns"` // of the tail stage; 0 means 30 s
}

// A Config describes a test. A test cannot be cut into shards, and has no
// checkpoints: resuming it repeats it from its seed.
type Config struct {
	Settings
	Totals
	run.Options

	Layout  switching.Layout
	Kernels kernels.Tier
}

func (c Config) withDefaults() (_ Config, err error) {
	if !c.Shard.Whole() {
		return c, run.Usagef("a test cannot be cut into shards")
	}
	if c.Options, err = c.WithDefaults(); err != nil {
		return c, err
	}
	if c.Statistics = slices.Compact(slices.Sorted(slices.Values(c.Statistics))); c.Statistics == nil {
		c.Statistics = []Statistic{Triangles, Transitivity, AverageClustering, Assortativity, LargestComponent}
	}
	c.Samples, c.Time = cmp.Or(c.Samples, sample.DefaultSamples), cmp.Or(c.Time, DefaultTime)
	if c.Samples < 0 || c.Time < 0 || slices.Max(c.Statistics) > MeanPathLength {
		return c, run.Usagef("the samples and the time cannot be negative, and the statistics must be known")
	}
	return c, memory.Check(fmt.Sprintf("the values of %d samples", c.Samples), float64(c.Samples)*float64(8*len(c.Statistics)+100))
}

// Run tests a graph. A result that did not converge is no error: see [Result.Converged].
func Run(ctx context.Context, g *graph.Graph, c Config) (*Result, error) {
	c, err := c.withDefaults()
	if err != nil {
		return nil, err
	}
	if g == nil {
		return nil, run.Usage(errors.New("a test needs a graph"))
	}
	source := ensemble.Source{Graph: g}
	config := sample.Config{
		Settings: sample.Settings{Connected: c.Connected, BurnIn: c.BurnIn, Thin: c.Thin},
		Totals:   sample.Totals{Samples: c.Samples}, Layout: c.Layout, Kernels: c.Kernels,
	}
	if err := sample.Check(source, config); err != nil {
		return nil, err
	}
	session, err := run.Begin(run.Request{Job: Job, Source: source, Settings: c.Settings, Totals: c.Totals}, c.Options)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	// The two stages have workers of their own, and write nothing.
	c.Seed, c.Out, c.Resume = session.Seed, "", false
	t := &test{Config: c, graph: g}
	config.Options, config.Count = c.Options, t.measurer(ctx)
	drawn, err := sample.Run(ctx, source, config)
	if err != nil {
		return nil, err
	}
	result := t.result(ctx, drawn)
	if err := cmp.Or(t.refine(ctx, result), context.Cause(ctx)); err != nil {
		return nil, err
	}
	if result.Methods = t.methods(result); session.Folder != nil {
		err = errors.Join(session.AdoptTotals(), session.Folder.Write(ValuesName, t.writeValues))
	}
	return result, cmp.Or(err, session.Finish(result))
}

// Resume repeats the test in a folder, with new totals if c has them.
func Resume(ctx context.Context, dir string, c Config) (*Result, error) {
	var stored Totals
	c.Settings = Settings{}
	source, options, err := run.Reopen(dir, Job, &c.Settings, &stored, c.Options)
	if err != nil {
		return nil, err
	}
	c.Options, c.Totals = options, Totals{cmp.Or(c.Samples, stored.Samples), cmp.Or(c.Time, stored.Time)}
	return Run(ctx, source.Graph, c)
}

// A test is a comparison in progress.
type test struct {
	Config
	graph   *graph.Graph
	values  []float64 // by sample, then by statistic
	refined bool      // whether the tail stage has improved on the samples
}

func (t *test) row(sample int64) []float64 {
	return t.values[int(sample)*len(t.Statistics):][:len(t.Statistics)]
}

func (t *test) measurer(ctx context.Context) func(sample.Sample) int64 {
	t.values = make([]float64, int(t.Samples)*len(t.Statistics))
	gauges := make([]*observe.Gauge, t.Replicas)
	return func(s sample.Sample) int64 {
		if gauges[s.Replica] == nil {
			gauges[s.Replica] = observe.NewGauge(t.graph.Degrees())
		}
		gauges[s.Replica].Load(s.Edges)
		return measure(ctx, gauges[s.Replica], t.Statistics, t.row(s.Index))
	}
}

// writeValues leaves errors to the flush of its buffered writer.
func (t *test) writeValues(w io.Writer) error {
	fmt.Fprint(w, "sample\treplica")
	for _, s := range t.Statistics {
		fmt.Fprint(w, "\t", s)
	}
	for index := range t.Samples {
		fmt.Fprintf(w, "\n%d\t%d", index, index%int64(t.Replicas))
		for _, x := range t.row(index) {
			if math.IsNaN(x) {
				fmt.Fprint(w, "\tundefined")
			} else {
				fmt.Fprintf(w, "\t%.17g", x)
			}
		}
	}
	fmt.Fprintln(w)
	return nil
}
