// Package observe computes properties of graphs: from scratch, and with a
// [Tracker], edge by edge as a graph changes.
package observe

import "graphmcmc/core/choice"

// An Observable is an integer property of a graph.
type Observable uint8

// The observables.
const (
	// Diameter is the largest finite distance, in any component.
	Diameter Observable = iota
	// LargestComponent is the number of vertices in it.
	LargestComponent
	// LargestBiconnected is the number of vertices in the largest connected
	// subgraph that has no cut vertex. A lone edge has 2, and a lone vertex 1.
	LargestBiconnected
	// TriangleCount is the number of triangles.
	TriangleCount
)

var observableNames = []string{"diameter", "largest-component", "largest-biconnected", "triangles"}

func (o Observable) String() string { return observableNames[o] }

// MarshalText returns the observable's name.
func (o Observable) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText sets the observable from its name.
func (o *Observable) UnmarshalText(name []byte) error {
	return choice.Parse(o, "observable", observableNames, name)
}
