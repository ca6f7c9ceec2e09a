package sample

import (
	"context"
	"encoding/gob"
	"iter"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/weight"
)

// A walker is one chain of any ensemble.
type walker interface {
	Advance(steps int64)
	Counters() weight.Counters
	Edges() iter.Seq[graph.Edge]
	Size() int
	// observe stores the traced values, of which the first is the triangle count.
	observe(values []int64)
	// trade has hubs exchange their neighbours from now on, where that can help a slow core.
	trade()
	save(*gob.Encoder) error
}

// A model makes the walkers of one law.
type model interface {
	traits() traits
	// prepare settles the law and builds the starting graphs, before any call of spawn.
	prepare(ctx context.Context, s *run.Session) (findings, error)
	// spawn starts a walker. Any two successive replicas start far apart, if the
	// law is one where that matters. Thin is 0 if it is not known yet.
	spawn(replica int, thin int64, stream random.Stream) (walker, error)
	restore(d *gob.Decoder, s schedule) (walker, error)
}

// findings is the law that a target of clustering has led to: an activity or a window.
type findings struct {
	Lambda  float64
	Window  *Window
	Trouble string
}

// traits is what a job needs to know of its model.
type traits struct {
	traced     []string
	watched    []int   // the traced values that can be slower than the edges
	ends       string  // what the two far-apart starts are
	edges      int     // in a typical graph
	sweep      int64   // the steps in which a typical edge is put forward once
	slowest    float64 // the same for an edge of the slowest part that the degrees show
	block      int64   // the most steps in one call of Advance
	unique     bool    // only one graph exists
	mu, perOne float64 // for fixed degrees: μ, and the triangles at a transitivity of 1
	engine     string  // for the user to see
}

// Labels of the random streams that a seed gives.
const (
	replicaStream = iota
	pilotStream
	startStream
	searchStream
	connectedStream
)

func newModel(source ensemble.Source, c *Config) (model, error) {
	if source.ER != nil {
		return newERModel(*source.ER, c)
	}
	return newDegreeModel(source, c)
}
