// Package ensemble names the set of graphs that a job works on.
package ensemble

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"graphmcmc/core/graph"
)

// A Source is exactly one of a graph, a degree sequence and an Erdős–Rényi
// ensemble. The first two both stand for all the graphs with those degrees.
type Source struct {
	Graph   *graph.Graph
	Degrees graph.Degrees
	Labels  []string // names for the vertices of Degrees; nil names them by number
	ER      *ER
}

// ER is G(N, C/N): each pair of N vertices is an edge with probability C/N.
type ER struct {
	N int     `json:"n"`
	C float64 `json:"c"`
}

// P returns the probability of an edge.
func (e ER) P() float64 { return e.C / float64(e.N) }

// MeanEdges returns the expected number of edges.
func (e ER) MeanEdges() float64 { return e.C * float64(e.N-1) / 2 }

// MeanTriangles returns the expected number of triangles.
func (e ER) MeanTriangles() float64 { return e.MeanEdges() * float64(e.N-2) / 3 * e.P() * e.P() }

// Validate checks that the ensemble has more than one graph.
func (e ER) Validate() error {
	if e.N < 2 || e.N > graph.MaxVertices {
		return fmt.Errorf("G(N, c/N) needs N from 2 to %d, not %d", graph.MaxVertices, e.N)
	}
	if !(e.P() > 0 && e.P() < 1) {
		return fmt.Errorf("G(N, c/N) needs c above 0 and below N = %d, not %v", e.N, e.C)
	}
	return nil
}

// Validate checks that the source is one thing, and that it has graphs.
func (s Source) Validate() error {
	switch hasGraph, hasDegrees, hasER := s.Graph != nil, len(s.Degrees) > 0, s.ER != nil; {
	case hasGraph && !hasDegrees && !hasER:
		return nil
	case hasDegrees && !hasGraph && !hasER:
		if s.Labels != nil && len(s.Labels) != len(s.Degrees) {
			return fmt.Errorf("%d names were given for %d degrees", len(s.Labels), len(s.Degrees))
		}
		return s.Degrees.Validate()
	case hasER && !hasGraph && !hasDegrees:
		return s.ER.Validate()
	}
	return errors.New("give exactly one source: a graph, degrees, or an Erdős–Rényi ensemble")
}

// Sequence returns the fixed degrees, or nil for an Erdős–Rényi ensemble.
func (s Source) Sequence() graph.Degrees {
	if s.Graph != nil {
		return s.Graph.Degrees()
	}
	return s.Degrees
}

// Start returns a graph with the fixed degrees.
func (s Source) Start() (*graph.Graph, error) {
	if s.Graph != nil {
		return s.Graph, nil
	}
	return s.Degrees.Realize()
}

// Order returns the number of vertices.
func (s Source) Order() int {
	if s.ER != nil {
		return s.ER.N
	}
	return len(s.Sequence())
}

// Names returns the vertices' names, or nil if they are named by their numbers.
func (s Source) Names() []string {
	if s.Graph != nil {
		return s.Graph.Names()
	}
	return s.Labels
}

// The first byte of a source's encoding.
const (
	tagGraph   = 'G'
	tagDegrees = 'D'
	tagER      = 'E'
)

// Encode returns the encoding that docs/run-folder.md describes. Equal sources
// have equal encodings.
func (s Source) Encode() []byte {
	var b []byte
	put := func(x int) { b = binary.AppendUvarint(b, uint64(x)) }
	switch {
	case s.ER != nil:
		put(tagER)
		put(s.Order())
		b = binary.AppendUvarint(b, math.Float64bits(s.ER.C))
	case s.Graph != nil:
		put(tagGraph)
		put(s.Order())
		put(len(s.Graph.Edges()))
		for _, e := range s.Graph.Edges() {
			put(int(e.U))
			put(int(e.V))
		}
	default:
		put(tagDegrees)
		put(s.Order())
		for _, degree := range s.Degrees {
			put(int(degree))
		}
	}
	for _, name := range s.Names() {
		put(len(name))
		b = append(b, name...)
	}
	return b
}

// Decode reverses [Source.Encode].
func Decode(b []byte) (s Source, err error) {
	next := func() uint64 {
		x, size := binary.Uvarint(b)
		if size <= 0 {
			err = errors.New("the stored input is cut short")
			size = len(b)
		}
		b = b[size:]
		return x
	}
	readNames := func() (names []string) {
		for len(b) > 0 {
			size := next()
			size = min(size, uint64(len(b)))
			names, b = append(names, string(b[:size])), b[size:]
		}
		return names
	}
	switch tag, n := next(), int(next()); tag {
	case tagER:
		s.ER = &ER{n, math.Float64frombits(next())}
	case tagDegrees:
		for len(s.Degrees) < n && err == nil {
			s.Degrees = append(s.Degrees, int32(next()))
		}
		s.Labels = readNames()
	case tagGraph:
		edges := make([]graph.Edge, min(next(), uint64(len(b))))
		for i := range edges {
			edges[i] = graph.Edge{U: int32(next()), V: int32(next())}
		}
		if names := readNames(); err == nil {
			s.Graph, err = graph.New(n, edges, names)
		}
	}
	if err == nil {
		err = s.Validate()
	}
	return s, err
}
