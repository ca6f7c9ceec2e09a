package sample

import (
	"cmp"
	"errors"
	"math"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// A Law says how graphs are weighted, and by which chain they are drawn. The
// zero Law leaves the ensemble as it is.
type Law struct {
	// For fixed degrees:
	Chain  switching.Kind `json:"chain"`
	Lambda float64        `json:"lambda"` // the activity λ; 0 means 1
	Cutoff *float64       `json:"cutoff"` // ν in the weight λ^min(t, ν); nil means none

	// For G(N, c/N):
	Temperature float64          `json:"temperature"` // T in the weight exp(−diameter/T); 0 means no weight
	Moves       erdosrenyi.Moves `json:"moves"`
}

// ForDegrees returns the law as a model of a chain with fixed degrees, which is
// to be sampled every so many steps, or as its edges are renewed if that is 0.
func (l Law) ForDegrees(degrees graph.Degrees, thin int64) (switching.Model, error) {
	if l.Temperature != 0 || l.Moves != erdosrenyi.AutoMoves {
		return switching.Model{}, errors.New("the temperature and the moves are for an Erdős–Rényi ensemble: fixed degrees take lambda")
	}
	weights, err := weight.Activity(cmp.Or(l.Lambda, 1), *cmp.Or(l.Cutoff, new(math.Inf(1))))
	model := switching.Model{Kind: l.Chain, Weights: weights, Focus: l.Chain == switching.AutoKind}
	if l.Chain == switching.AutoKind && !weights.Flat() {
		model.Extra = switching.Interleaving(degrees, l.Lambda, cmp.Or(thin, int64(firstInterval*float64(degrees.Sum()/2))))
	}
	return model, err
}

// ForER returns the law as a model of a chain on G(N, c/N).
func (l Law) ForER(e ensemble.ER) (m erdosrenyi.Model, err error) {
	if cmp.Or(l.Lambda, 1) != 1 || l.Cutoff != nil || l.Chain != switching.AutoKind {
		return m, errors.New("the chain, lambda and the cut-off are for fixed degrees: an Erdős–Rényi ensemble takes a temperature")
	}
	m = erdosrenyi.Model{Ensemble: e, Moves: l.Moves}
	if m.Weights, err = weight.Boltzmann(cmp.Or(l.Temperature, math.Inf(1))); m.Weights.Flat() {
		// With no weight the paper's move is never refused, and triangles are the cheapest thing to track.
		m.Observable, m.Moves = observe.TriangleCount, erdosrenyi.VertexMoves
	}
	return m, err
}
