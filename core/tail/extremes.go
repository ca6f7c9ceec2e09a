package tail

import (
	"errors"
	"math"
	"slices"

	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/switching"
)

// An extreme is a graph far from typical, with its value.
type extreme struct {
	*graph.Graph
	value int64
}

// prepare builds the starting graphs.
func (s *space) prepare() error {
	build := s.degreeExtremes
	if s.source.ER != nil {
		build = s.erExtremes
	}
	graphs, err := build()
	if err != nil {
		return err
	}
	s.typical, s.extremes = graphs[0], nil
	for _, g := range graphs {
		t, err := observe.NewTracker(g, s.Observable, s.Kernels)
		if err != nil {
			return err
		}
		s.extremes = append(s.extremes, extreme{g, t.Value()})
	}
	return nil
}

// A gallery collects graphs, and the errors of building them.
type gallery struct {
	graphs []*graph.Graph
	err    error
}

func (c *gallery) add(g *graph.Graph, err error) {
	c.graphs, c.err = append(c.graphs, g), errors.Join(c.err, err)
}

func (s *space) erExtremes() ([]*graph.Graph, error) {
	var c gallery
	n := s.source.ER.N
	c.add(graph.New(n, nil, nil))
	switch s.Observable {
	case observe.LargestBiconnected:
		c.add(erdosrenyi.Ring(n))
	case observe.Diameter, observe.LargestComponent:
		c.add(erdosrenyi.Line(n))
	}
	if s.Method == Tempering || s.Observable == observe.TriangleCount {
		c.add(erdosrenyi.Complete(n))
	}
	return c.graphs, c.err
}

// degreeExtremes returns the source's own graph, and then others with its degrees. For
// triangles they are nearly bipartite and full of cliques. For the rest they are in as
// many pieces as can be, and those pieces strung together.
func (s *space) degreeExtremes() ([]*graph.Graph, error) {
	given, err := s.source.Start()
	if err != nil {
		return nil, err
	}
	c := gallery{graphs: []*graph.Graph{given}}
	c.add(given.Degrees().InPieces())
	c.add(switching.Clustered(given, s.tuning()))
	if c.err != nil {
		return nil, c.err
	}
	if s.Observable == observe.TriangleCount {
		c.add(switching.Bipartite(given, s.tuning(), random.New(0)))
	} else if given.Degrees().Connectable() == nil {
		c.add(given.Connected())
		c.add(c.graphs[1].Connected())
	}
	return c.graphs, c.err
}

// attained returns the range of values that some graph is known to have.
func (s *space) attained() Range {
	if s.source.ER != nil {
		return s.bounds
	}
	r := Range{math.MaxInt64, math.MinInt64}
	for _, e := range s.extremes {
		r = r.including(e.value)
	}
	return r
}

// farStart returns the graph that a replica's walker starts from in a window, or nil
// for the pilot's own. Odd replicas start far away, and take the two kinds of far start in turn.
func (s *space) farStart(replica int, w *window) (*graph.Graph, error) {
	const dense = 0.2
	e, second, side := s.source.ER, replica%4 == 3, w.side()
	// The most triangles have the complete graph for their start already.
	needsDense := e != nil && e.P() >= dense && e.N <= erdosrenyi.MostDense && (side == low || s.Observable != observe.TriangleCount)
	switch {
	case replica%2 == 0:
		return nil, nil
	case second && needsDense && w.Kind != simple:
		return erdosrenyi.Densest(e.N, s.Observable, int(w.Values[side]))
	case e != nil && w.Kind != flat: // For the diameter, these are the paper's line and complete graph.
		return s.extremes[len(s.extremes)-1-(replica/2+1)%2].Graph, nil
	}
	byValue := func(a, b extreme) int { return int(a.value - b.value) }
	ends := [2]extreme{slices.MinFunc(s.extremes, byValue), slices.MaxFunc(s.extremes, byValue)}
	if w.Kind != flat || s.grid {
		return ends[replica/2%2].Graph, nil
	}
	// A flat window has a wall towards the bulk, so its start must lie on the open side.
	open := slices.DeleteFunc(slices.Clone(s.extremes), func(e extreme) bool { return !beyond(e.value, w.Values[side], side) })
	switch {
	case len(open) == 0:
		return nil, nil
	case second && e == nil:
		return ends[side].Graph, nil
	}
	return open[0].Graph, nil
}
