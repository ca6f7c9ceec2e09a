package bench

import (
	"errors"
	"math"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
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
	block                  int64 // the most steps between looks at the clock
	warmUp                 int64 // the steps to take before timing, if there is time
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
	return subject{plan.Kind.String(), plan.Layout.String(), plan.Kernels.String(), 1 << 16, 1 << 16, start}, err
}

func erSubject(e ensemble.ER, c Config, workers int) (subject, error) {
	const sweeps = 50
	model, err := c.ForER(e)
	tier, errTier := c.Kernels.Resolve()
	start := func(stream random.Stream) (chain, error) {
		g, err := drawER(e, &stream)
		if err != nil {
			return nil, err
		}
		return erdosrenyi.New(g, model, tier, stream)
	}
	return subject{model.Moves.String() + " moves", "sorted", tier.String(), 1 << 8, sweeps * int64(e.N), start},
		errors.Join(err, errTier, memory.Check("a chain for each worker", float64(workers)*model.Bytes()))
}

// drawER draws from G(N, p) by skipping a geometric number of pairs between edges.
func drawER(e ensemble.ER, stream *random.Stream) (*graph.Graph, error) {
	var edges []graph.Edge
	for u := range int32(e.N) {
		for v := -1.0; ; {
			v += 1 + math.Floor(math.Log1p(-stream.Float64())/math.Log1p(-e.P()))
			if !(v < float64(u)) {
				break
			}
			edges = append(edges, graph.Edge{U: int32(v), V: u})
		}
	}
	return graph.New(e.N, edges, nil)
}
