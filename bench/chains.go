package bench

import (
	"errors"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/memory"
	"graphmcmc/core/random"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// A chain is either ensemble's, as far as timing it goes.
type chain interface {
	Advance(steps int64)
	Counters() weight.Counters
}

// A subject is what is to be timed.
type subject struct {
	chain, layout, kernels string
	block                  int64 // the steps between looks at the clock
	// start returns a chain among typical graphs, which is where a run spends its life.
	start func(random.Stream) (chain, error)
}

func newSubject(source ensemble.Source, c Config, workers int) (subject, error) {
	if err := source.Validate(); err != nil {
		return subject{}, err
	}
	if source.ER != nil {
		return erSubject(*source.ER, c, workers)
	}
	degrees := source.Sequence()
	if degrees.Theory().Pairs.Sign() == 0 {
		return subject{}, errors.New("there is nothing to measure: the graph has no two edges to switch")
	}
	model, err := c.ForDegrees(degrees, 0)
	if err != nil {
		return subject{}, err
	}
	plan, err := switching.NewPlan(degrees, model, c.Tuning)
	if err != nil {
		return subject{}, err
	}
	if err := memory.Check("a chain for each worker", float64(workers)*plan.Bytes+8*float64(degrees.Sum())); err != nil {
		return subject{}, err
	}
	g, err := source.Start()
	if err == nil {
		g, err = switching.Scrambled(g, switching.Tuning{}, random.New(c.Seed))
	}
	start := func(stream random.Stream) (chain, error) { return switching.New(g, model, c.Tuning, stream) }
	return subject{plan.Kind.String(), plan.Layout.String(), plan.Kernels.String(), 1 << 16, start}, err
}

func erSubject(e ensemble.ER, c Config, workers int) (subject, error) {
	const sweeps = 50
	model, err := c.ForER(e)
	tier, errTier := c.Kernels.Resolve()
	start := func(stream random.Stream) (chain, error) {
		started, err := erdosrenyi.New(nil, model, tier, stream)
		if err == nil {
			started.Advance(sweeps * int64(e.N))
		}
		return started, err
	}
	return subject{model.Moves.String() + " moves", "sorted", tier.String(), 1 << 8, start},
		errors.Join(err, errTier, memory.Check("a chain for each worker", float64(workers)*model.Bytes()))
}
