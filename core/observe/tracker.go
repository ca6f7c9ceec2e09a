package observe

import (
	"fmt"
	"iter"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/kernels"
)

// A Tracker is a graph that changes, with one observable kept exact.
//
// A move is some calls of Add and Remove, then Evaluate, then Commit or Undo.
// Undo may also come without Evaluate. Only what a move touches is measured again.
type Tracker struct {
	search
	observable   Observable
	edges        int
	value, trial int64
	changes      []Change

	// Except for triangles, the value is the greatest over the components.
	trees   trees
	values  []int32 // by label, which is one of its vertices; complemented once it is replaced
	counts  []int32 // of components, by value
	retired []int32 // the labels that the move has replaced
	fresh   []measured
}

// A Change is an edge that the move in progress has added or removed.
type Change struct {
	graph.Edge
	added bool
}

// TrackerBytes returns roughly the most memory that a tracker of a graph takes.
func TrackerBytes(vertices, edges float64) float64 { return 220*vertices + 40*edges }

// NewTracker returns a tracker that starts as a copy of g.
func NewTracker(g *graph.Graph, o Observable, tier kernels.Tier) (*Tracker, error) {
	tier, err := tier.Resolve()
	if err != nil {
		return nil, err
	}
	if o > TriangleCount {
		return nil, fmt.Errorf("unknown observable %d", uint8(o))
	}
	n := g.Order()
	t := &Tracker{search: newSearch(newRows(g.Degrees(), g.Edges()), tier), observable: o, edges: len(g.Edges())}
	if o == TriangleCount {
		t.trial = Triangles(g)
	} else {
		t.trees = trees{nodes: make([]node, n), heights: o == Diameter}
		t.values, t.counts = slices.Repeat([]int32{-1}, n), make([]int32, n+1)
		for c := range t.components {
			t.measureExplored(c)
			t.admit()
			t.Commit()
		}
	}
	t.value = t.trial
	return t, nil
}

// Value returns the observable as of the last commit.
func (t *Tracker) Value() int64 { return t.value }

// Size returns the number of edges.
func (t *Tracker) Size() int { return t.edges }

// Neighbours returns a vertex's neighbours in ascending order. The slice is
// valid until the next change.
func (t *Tracker) Neighbours(v int32) []int32 { return t.Rows[v] }

// Adjacent reports whether uv is an edge.
func (t *Tracker) Adjacent(u, v int32) bool { return slices.Contains(t.Rows[u], v) }

// Edges iterates over the edges in ascending order.
func (t *Tracker) Edges() iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) {
		for u, row := range t.Rows {
			for _, v := range row {
				if int32(u) < v && !yield(graph.Edge{U: int32(u), V: v}) {
					return
				}
			}
		}
	}
}

// Add adds an edge, which must be absent.
func (t *Tracker) Add(u, v int32) {
	t.changes = append(t.changes, Change{graph.Edge{U: u, V: v}, true})
	if t.link(u, v); t.observable == TriangleCount {
		t.trial += rows(t.Rows).common(u, v)
	}
}

// Remove removes an edge, which must be present.
func (t *Tracker) Remove(u, v int32) {
	t.changes = append(t.changes, Change{graph.Edge{U: u, V: v}, false})
	if t.unlink(u, v); t.observable == TriangleCount {
		t.trial -= rows(t.Rows).common(u, v)
	}
}

func (t *Tracker) link(u, v int32) {
	rows(t.Rows).insert(u, v)
	rows(t.Rows).insert(v, u)
	t.edges++
}

func (t *Tracker) unlink(u, v int32) {
	rows(t.Rows).remove(u, v)
	rows(t.Rows).remove(v, u)
	t.edges--
}

// Changes returns those of the move in progress. The slice is valid until the next move starts.
func (t *Tracker) Changes() []Change { return t.changes }

// Evaluate returns the observable after the move. Call it once for a move.
func (t *Tracker) Evaluate() int64 {
	if t.observable == TriangleCount {
		return t.trial
	}
	t.measureMove()
	t.admit()
	return t.trial
}

// Commit keeps a move that has been evaluated.
func (t *Tracker) Commit() {
	for _, m := range t.fresh {
		if t.values[m.label] = m.value; m.explored.size() > 0 {
			t.trees.plant(&t.search, m.explored)
		}
	}
	t.value, t.changes, t.retired, t.fresh, t.trees.journal = t.trial, t.changes[:0], t.retired[:0], t.fresh[:0], t.trees.journal[:0]
}

// Undo takes the move back.
func (t *Tracker) Undo() {
	for _, change := range slices.Backward(t.changes) {
		if change.added {
			t.unlink(change.U, change.V)
		} else {
			t.link(change.U, change.V)
		}
	}
	t.trees.undo()
	for _, c := range t.fresh {
		t.counts[c.value]--
	}
	for _, label := range t.retired {
		t.values[label] = ^t.values[label]
		t.counts[t.values[label]]++
	}
	t.trial, t.changes, t.retired, t.fresh = t.value, t.changes[:0], t.retired[:0], t.fresh[:0]
}

// Measure returns any observable of the graph, between moves. All but the
// tracked one are computed from scratch.
func (t *Tracker) Measure(o Observable) (value int64) {
	switch o {
	case t.observable:
		return t.value
	case TriangleCount:
		for e := range t.Edges() {
			value += rows(t.Rows).common(e.U, e.V)
		}
		return value / 3
	}
	return t.greatest(o)
}
