package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// A Config says what to measure, and for how long.
type Config struct {
	switching.Model
	switching.Tuning
	Seed     uint64
	Workers  int // each runs a chain of its own; 0 means 1
	NoPin    bool
	Repeats  int                  // 0 means 3
	Time     time.Duration        // of each repeat; 0 means half a second
	Sampling func() (stop func()) // called round the timed part, as for a profiler
}

// A Result is the median of the repeats. Its rates are totals over the workers.
type Result struct {
	Workload           string  `json:"workload"`
	Chain              string  `json:"chain"`
	Layout             string  `json:"layout"`
	Kernels            string  `json:"kernels"`
	Workers            int     `json:"workers"`
	Acceptance         float64 `json:"acceptance"` // accepted / proposals
	StepsPerSecond     float64 `json:"steps_per_second"`
	ProposalsPerSecond float64 `json:"proposals_per_second"`
}

// block is the number of steps between looks at the clock.
const block = 1 << 16

// Start returns the graph to time chains from. It is scrambled, because a chain
// spends its life among typical graphs and not at a clustered start.
func Start(source ensemble.Source) (*graph.Graph, error) {
	g, err := source.Start()
	if err != nil {
		return nil, err
	}
	return switching.Scrambled(g, switching.Tuning{}, random.New(0))
}

// Measure times chains on a source with fixed degrees. Set-up is not timed.
func Measure(ctx context.Context, name string, source ensemble.Source, c Config) (Result, error) {
	workers := cmp.Or(c.Workers, 1)
	plan, err := check(source, c, workers)
	if err != nil {
		return Result{}, run.Usage(err)
	}
	g, err := Start(source)
	if err != nil {
		return Result{}, err
	}
	pool := run.NewPool(workers, !c.NoPin)
	defer pool.Close()
	chains := make([]*switching.Chain, workers)
	err = pool.Do(workers, func(i int) (err error) {
		if chains[i], err = switching.New(g, c.Model, c.Tuning, random.New(c.Seed, uint64(i))); err == nil {
			chains[i].Advance(block)
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	if c.Sampling != nil {
		defer c.Sampling()()
	}
	var results []Result
	for before := total(chains); len(results) < cmp.Or(c.Repeats, 3); before = total(chains) {
		start := time.Now()
		err := pool.Do(workers, func(i int) error {
			for more := true; more; more = time.Since(start) < cmp.Or(c.Time, time.Second/2) && ctx.Err() == nil {
				chains[i].Advance(block)
			}
			return context.Cause(ctx)
		})
		if err != nil {
			return Result{}, err
		}
		seconds, after := time.Since(start).Seconds(), total(chains)
		proposals := float64(after.Proposals - before.Proposals)
		results = append(results, Result{
			name, plan.Kind.String(), plan.Layout.String(), plan.Kernels.String(), workers,
			float64(after.Accepted-before.Accepted) / proposals, float64(after.Steps-before.Steps) / seconds, proposals / seconds,
		})
	}
	slices.SortFunc(results, func(a, b Result) int { return cmp.Compare(a.ProposalsPerSecond, b.ProposalsPerSecond) })
	return results[(len(results)-1)/2], nil
}

func check(source ensemble.Source, c Config, workers int) (switching.Plan, error) {
	if err := source.Validate(); err != nil {
		return switching.Plan{}, err
	}
	degrees := source.Sequence()
	if degrees.Theory().Pairs.Sign() == 0 {
		return switching.Plan{}, errors.New("there is nothing to measure: the graph has no two edges to switch")
	}
	plan, err := switching.NewPlan(degrees, c.Model, c.Tuning)
	if err != nil {
		return plan, err
	}
	return plan, memory.Check("a chain for each worker", float64(workers)*plan.Bytes+8*float64(degrees.Sum()))
}

func total(chains []*switching.Chain) (sum weight.Counters) {
	for _, chain := range chains {
		sum = sum.Plus(chain.Counters())
	}
	return sum
}
