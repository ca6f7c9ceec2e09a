package sample

import (
	"context"
	"encoding/gob"
	"fmt"
	"iter"
	"math"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/weight"
)

// onlyGraph is both the model and the walker for degrees that only one graph
// has. It takes no steps, and builds the graph only if that is to be seen.
type onlyGraph struct {
	info      traits
	triangles int64
	edges     []graph.Edge
}

func newOnlyGraph(m *degreeModel, triangles int64, seen bool) (model, error) {
	if has := float64(triangles) / m.perOne; m.clustering != nil && math.Abs(has-*m.clustering) > activityReach {
		return nil, fmt.Errorf("a clustering of %v cannot be reached: the only graph with these degrees has %.4g", *m.clustering, has)
	}
	only := &onlyGraph{info: m.info, triangles: triangles}
	if only.info.unique = true; seen {
		g, err := m.source.Start()
		if err != nil {
			return nil, err
		}
		only.edges = g.Edges()
	}
	return only, nil
}

func (o *onlyGraph) traits() traits                                          { return o.info }
func (o *onlyGraph) prepare(context.Context, *run.Session) (findings, error) { return findings{}, nil }
func (o *onlyGraph) spawn(int, int64, random.Stream) (walker, error)         { return o, nil }
func (o *onlyGraph) restore(*gob.Decoder, schedule) (walker, error)          { return o, nil }
func (o *onlyGraph) Advance(int64)                                           {}
func (o *onlyGraph) Counters() weight.Counters                               { return weight.Counters{} }
func (o *onlyGraph) Edges() iter.Seq[graph.Edge]                             { return slices.Values(o.edges) }
func (o *onlyGraph) Size() int                                               { return o.info.edges }
func (o *onlyGraph) observe(values []int64)                                  { values[0] = o.triangles }
func (o *onlyGraph) trade()                                                  {}
func (o *onlyGraph) save(*gob.Encoder) error                                 { return nil }
