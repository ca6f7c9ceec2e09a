package bench

import (
	"cmp"
	"context"
	"slices"
	"time"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/sample"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// A Config says what to measure, and for how long.
type Config struct {
	sample.Law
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

// Measure times chains on a source. Set-up is not timed.
func Measure(ctx context.Context, name string, source ensemble.Source, c Config) (Result, error) {
	workers := cmp.Or(c.Workers, 1)
	s, err := newSubject(source, c, workers)
	if err != nil {
		return Result{}, run.Usage(err)
	}
	pool := run.NewPool(workers, !c.NoPin)
	defer pool.Close()
	chains := make([]chain, workers)
	err = pool.Do(workers, func(i int) (err error) {
		if chains[i], err = s.start(random.New(c.Seed, uint64(i))); err == nil {
			chains[i].Advance(s.block)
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
				chains[i].Advance(s.block)
			}
			return context.Cause(ctx)
		})
		if err != nil {
			return Result{}, err
		}
		seconds, after := time.Since(start).Seconds(), total(chains)
		proposals := float64(after.Proposals - before.Proposals)
		results = append(results, Result{
			name, s.chain, s.layout, s.kernels, workers,
			float64(after.Accepted-before.Accepted) / proposals, float64(after.Steps-before.Steps) / seconds, proposals / seconds,
		})
	}
	slices.SortFunc(results, func(a, b Result) int { return cmp.Compare(a.ProposalsPerSecond, b.ProposalsPerSecond) })
	return results[(len(results)-1)/2], nil
}

func total(chains []chain) (sum weight.Counters) {
	for _, c := range chains {
		sum = sum.Plus(c.Counters())
	}
	return sum
}
