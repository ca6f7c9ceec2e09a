package tail

import (
	"iter"

	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// A walker is one chain of any ensemble, with the observable kept up to date.
type walker interface {
	Advance(steps int64)
	SetWeights(weight.Table) error
	Value() int64
	// guide is what cells split a value by: the edges or, where those are fixed, the triangles.
	guide() int64
	Edges() iter.Seq[graph.Edge]
	Counters() weight.Counters
	save() walkerState
}

// A walkerState is a saved walker. Its weights are its window's.
type walkerState struct {
	ER      *erdosrenyi.State
	Degrees *switching.State
	Vetoes  random.Stream
}

type erWalker struct{ *erdosrenyi.Chain }

func (w erWalker) guide() int64 { return int64(w.Size()) }

func (w erWalker) save() walkerState {
	state := w.Save()
	state.Weights = weight.Table{}
	return walkerState{ER: state}
}

// A triangleWalker is the switch chain with its own fused count.
type triangleWalker struct{ *switching.Chain }

func (w triangleWalker) Value() int64      { return w.Triangles() }
func (w triangleWalker) guide() int64      { return 0 }
func (w triangleWalker) save() walkerState { return walkerState{Degrees: w.Save()} }

// A trackedWalker is the uniform switch chain, with each switch put to the
// Metropolis rule for an observable of a second copy of the graph.
type trackedWalker struct {
	*switching.Chain
	tracker *observe.Tracker
	cells   weight.Cells
	weights weight.Table
	vetoes  random.Stream
}

func (w *trackedWalker) veto(a1, a2, a3, a4 int32) bool {
	t := w.tracker
	t.Remove(a1, a2)
	t.Remove(a3, a4)
	t.Add(a1, a3)
	t.Add(a2, a4)
	from, to := w.cells.Of(t.Value(), w.Triangles()), w.cells.Of(t.Evaluate(), w.Proposed())
	if weight.Accept(w.weights.Change(from, to), &w.vetoes) {
		t.Commit()
		return false
	}
	t.Undo()
	return true
}

func (w *trackedWalker) SetWeights(weights weight.Table) error {
	w.weights = weights
	return weights.Validate()
}

func (w *trackedWalker) Value() int64      { return w.tracker.Value() }
func (w *trackedWalker) guide() int64      { return w.Triangles() }
func (w *trackedWalker) save() walkerState { return walkerState{Degrees: w.Save(), Vetoes: w.vetoes} }

// spawn starts a walker, with flat weights, from a graph.
func (s *space) spawn(g *graph.Graph, stream random.Stream) (walker, error) {
	if e := s.source.ER; e != nil {
		model := erdosrenyi.Model{Ensemble: *e, Observable: s.Observable, Moves: s.Moves, Cells: s.cells, Broad: s.grid}
		chain, err := erdosrenyi.New(g, model, s.Kernels, stream)
		return erWalker{chain}, err
	}
	vetoes := stream.Split()
	chain, err := switching.New(g, s.model, s.tuning(), stream)
	if err != nil {
		return nil, err
	}
	return s.follow(chain, vetoes)
}

func (s *space) restore(state walkerState) (walker, error) {
	if state.ER != nil {
		chain, err := erdosrenyi.Restore(state.ER, s.Kernels)
		return erWalker{chain}, err
	}
	state.Degrees.Focus = s.model.Focus
	chain, err := switching.Restore(state.Degrees, s.tuning())
	if err != nil {
		return nil, err
	}
	return s.follow(chain, state.Vetoes)
}

func (s *space) tuning() switching.Tuning {
	return switching.Tuning{Layout: s.Layout, Kernels: s.Kernels, Count: true}
}

// follow makes a walker of a switch chain.
func (s *space) follow(chain *switching.Chain, vetoes random.Stream) (walker, error) {
	if s.Observable == observe.TriangleCount {
		return triangleWalker{chain}, nil
	}
	g, err := chain.Graph()
	if err != nil {
		return nil, err
	}
	w := &trackedWalker{Chain: chain, cells: s.cells, vetoes: vetoes}
	if w.tracker, err = observe.NewTracker(g, s.Observable, s.Kernels); err != nil {
		return nil, err
	}
	return w, chain.SetVeto(w.veto)
}
