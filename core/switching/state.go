package switching

import (
	"fmt"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/weight"
)

// A State is all that a chain's future depends on. It holds nothing of a layout,
// and encoding/gob can store it.
type State struct {
	Model
	weight.Counters
	Vertices       int
	Edges          []graph.Edge // their order and their direction both matter
	Picks, Accepts random.Stream
}

// Save returns a copy of the chain's state.
func (c *Chain) Save() *State {
	model := Model{c.plan.Kind, c.plan.Weights.Clone()}
	return &State{model, c.counters, len(c.degrees), c.edgeList(), c.picks, c.accepts}
}

// Restore returns a chain that goes on exactly as the saved one does, under any tuning.
func Restore(s *State, tuning Tuning) (*Chain, error) {
	g, err := graph.New(s.Vertices, s.Edges, nil)
	if err != nil {
		return nil, fmt.Errorf("restoring a chain: %w", err)
	}
	c := &Chain{asked: tuning, picks: s.Picks, accepts: s.Accepts, counters: s.Counters}
	if err := c.load(g, s.Model); err != nil {
		return nil, fmt.Errorf("restoring a chain: %w", err)
	}
	return c, nil
}

// Graph returns a copy of the current graph, with its vertices named by number.
func (c *Chain) Graph() (*graph.Graph, error) { return graph.New(len(c.degrees), c.edgeList(), nil) }

func (c *Chain) edgeList() []graph.Edge {
	return slices.AppendSeq(make([]graph.Edge, 0, c.plan.shape.edges), c.Edges())
}
