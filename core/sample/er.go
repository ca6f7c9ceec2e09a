package sample

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/kernels"
)

// What is traced in G(N, c/N).
var (
	erNames  = []string{"triangles", "diameter", "largest_component", "largest_biconnected", "edges"}
	erTraced = []observe.Observable{observe.TriangleCount, observe.Diameter, observe.LargestComponent, observe.LargestBiconnected}
)

// A block of steps under a weight searches no more than this many edges, so that it soon ends.
const searchedPerBlock = 1 << 18

// erModel is G(N, c/N), weighted by exp(−diameter/T).
type erModel struct {
	erdosrenyi.Model
	tier   kernels.Tier
	info   traits
	starts []*graph.Graph // taken in turn by the replicas; nil is the empty graph
}

func newERModel(e ensemble.ER, c *Config) (_ model, err error) {
	if c.Connected || c.Clustering != nil {
		return nil, errors.New("connectedness and clustering are for fixed degrees")
	}
	m := &erModel{starts: []*graph.Graph{nil}}
	if m.tier, err = c.Kernels.Resolve(); err != nil {
		return nil, err
	}
	if m.Model, err = c.ForER(e); err != nil {
		return nil, err
	}
	m.info = traits{
		traced: erNames,
		ends:   "a line and a complete graph", edges: int(e.MeanEdges()) + 1, block: 1 << 10, mu: math.NaN(),
	}
	if !m.Weights.Flat() {
		m.info.watched = []int{1, 4}
		if e.C > 1 { // Each step searches the giant component.
			m.info.block = min(max(searchedPerBlock/int64(m.info.edges), 1), m.info.block)
		}
	}
	if m.Weights.SlopeAbove < 0 { // Short graphs are dense or else nearly empty.
		m.info.ends = "an empty and a complete graph"
	}
	m.info.sweep = int64(e.N)
	m.info.engine = fmt.Sprintf("%v moves, %v kernels", m.Moves, m.tier)
	chains := max(len(c.Mine()), 2)
	return m, memory.Check(fmt.Sprintf("%d chains on %d vertices", chains, e.N), float64(chains)*m.Bytes())
}

func (m *erModel) traits() traits { return m.info }

// prepare sets up the paper's test of equilibration, if there is a weight.
func (m *erModel) prepare(ctx context.Context, s *run.Session) (findings, error) {
	if m.Weights.Flat() {
		return findings{}, nil
	}
	line, errLine := erdosrenyi.Line(m.Ensemble.N)
	complete, errComplete := erdosrenyi.Complete(m.Ensemble.N)
	err := errors.Join(errLine, errComplete)
	if err == nil && m.Moves == erdosrenyi.AutoMoves {
		complete, err = m.melt(ctx, complete, random.New(*s.Seed, startStream))
	}
	m.starts = []*graph.Graph{line, complete}
	if m.Weights.SlopeAbove < 0 {
		m.starts = []*graph.Graph{line, complete, nil, complete}
	}
	return findings{}, err
}

// melt takes a dense graph some way towards the law by the paper's move alone. The
// other moves would hardly thin it out, and each costs a search of all its edges.
func (m *erModel) melt(ctx context.Context, g *graph.Graph, stream random.Stream) (*graph.Graph, error) {
	const mostSweeps, fewEdges = 4, 1 << 10
	model := m.Model
	model.Moves = erdosrenyi.VertexMoves
	chain, err := erdosrenyi.New(g, model, m.tier, stream)
	if err != nil {
		return nil, err
	}
	for range mostSweeps * m.info.sweep {
		if chain.Size() <= 2*m.info.edges+fewEdges || ctx.Err() != nil {
			break
		}
		chain.Advance(1)
	}
	g, err = graph.New(g.Order(), slices.Collect(chain.Edges()), nil)
	return g, cmp.Or(context.Cause(ctx), err)
}

func (m *erModel) spawn(replica int, _ int64, stream random.Stream) (walker, error) {
	chain, err := erdosrenyi.New(m.starts[replica%len(m.starts)], m.Model, m.tier, stream)
	return erWalker{chain}, err
}

func (m *erModel) restore(d *gob.Decoder, _ schedule) (walker, error) {
	var state erdosrenyi.State
	if err := d.Decode(&state); err != nil {
		return nil, err
	}
	chain, err := erdosrenyi.Restore(&state, m.tier)
	return erWalker{chain}, err
}

type erWalker struct{ *erdosrenyi.Chain }

func (w erWalker) observe(values []int64) {
	for k, o := range erTraced {
		values[k] = w.Measure(o)
	}
	values[len(erTraced)] = int64(w.Size())
}

func (erWalker) trade() {}

func (w erWalker) save(e *gob.Encoder) error { return e.Encode(w.Save()) }
