package switching

import (
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/weight"
)

// A State is all that a chain's future depends on. It holds no layout's memory,
// and encoding/gob can store it.
type State struct {
	Model
	weight.Counters
	Vertices int
	Edges    []graph.Edge // their order and their direction both matter
	// Slots gives, for each end of each edge, where that edge comes in the order of
	// its vertex's edges. It is nil unless the chain draws by that order.
	Slots []int32
	Bare  []uint32 // the order in which closing switches list the edges that are in no triangle
	// ReadAt is the step at which the triangles were last read, and ReadGap how long after the time before.
	ReadAt, ReadGap        int64
	Picks, Accepts, Vetoes random.Stream
}

// Save returns a copy of the chain's state.
func (c *Chain) Save() *State {
	s := &State{c.plan.Model, c.counters, len(c.degrees), c.edgeList(), c.store.slots(), nil, c.readAt, c.readGap, c.picks, c.accepts, c.vetoes}
	s.Weights = s.Weights.Clone()
	if c.closer != nil {
		s.Bare = slices.Clone(c.closer.bare)
	}
	return s
}

// Encode writes what Save returns.
func (c *Chain) Encode(e *gob.Encoder) error { return e.Encode(c.Save()) }

// slotsFit reports whether the slots, if there are any, number each vertex's edges from 0.
func (s *State) slotsFit(degrees graph.Degrees) bool {
	if len(s.Slots) != 2*len(s.Edges) {
		return s.Slots == nil
	}
	first, taken := make([]int32, len(degrees)+1), make([]bool, len(s.Slots))
	for v, degree := range degrees {
		first[v+1] = first[v] + degree
	}
	for position, slot := range s.Slots {
		v := [2]int32{s.Edges[position/2].U, s.Edges[position/2].V}[position%2]
		if slot < 0 || slot >= degrees[v] || taken[first[v]+slot] {
			return false
		}
		taken[first[v]+slot] = true
	}
	return true
}

// Restore returns a chain that goes on with the same law as the saved one. Under
// the same tuning, kernels aside, it goes on through the same graphs.
func Restore(s *State, tuning Tuning) (*Chain, error) {
	g, err := graph.New(s.Vertices, s.Edges, nil)
	if err == nil && !s.slotsFit(g.Degrees()) {
		err = errors.New("its slots do not fit its graph")
	}
	if err != nil {
		return nil, fmt.Errorf("restoring a chain: %w", err)
	}
	c := &Chain{asked: tuning, picks: s.Picks, accepts: s.Accepts, vetoes: s.Vetoes, counters: s.Counters}
	if err := c.load(g, s); err != nil {
		return nil, fmt.Errorf("restoring a chain: %w", err)
	}
	c.readAt, c.readGap = s.ReadAt, s.ReadGap
	return c, nil
}

// Graph returns a copy of the current graph, with its vertices named by number.
func (c *Chain) Graph() (*graph.Graph, error) { return graph.New(len(c.degrees), c.edgeList(), nil) }

func (c *Chain) edgeList() []graph.Edge {
	return slices.AppendSeq(make([]graph.Edge, 0, c.plan.shape.edges), c.Edges())
}
