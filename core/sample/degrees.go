package sample

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
)

// degreeModel is the graphs with given degrees, weighted by their triangles.
type degreeModel struct {
	source     ensemble.Source
	law        switching.Model
	tuning     switching.Tuning
	connected  bool
	clustering *float64
	perOne     float64 // the triangles at a transitivity of 1
	info       traits
	found      findings
	starts     []*graph.Graph // taken in turn by the replicas
}

func newDegreeModel(source ensemble.Source, c *Config) (_ model, err error) {
	degrees := source.Sequence()
	theory := degrees.Theory()
	m := &degreeModel{source: source, tuning: switching.Tuning{Layout: c.Layout, Kernels: c.Kernels}, connected: c.Connected, clustering: c.Clustering}
	m.perOne, _ = theory.M2.Float64()
	m.perOne /= 6
	m.info = traits{
		traced: []string{"triangles"}, ends: "triangle-poor and triangle-rich graphs",
		edges: int(theory.M / 2), block: 1 << 17, mu: theory.Mu, perOne: m.perOne,
	}
	if m.law, err = c.ForDegrees(degrees, c.Thin); err != nil {
		return nil, err
	}
	if err := m.check(c); err != nil {
		return nil, err
	}
	tuning := m.tuned(c.Thin)
	tuning.Count = tuning.Count || m.clustering != nil
	plan, err := switching.NewPlan(degrees, m.law, tuning)
	if err != nil {
		return nil, err
	}
	if triangles, unique := degrees.Unique(); unique {
		return newOnlyGraph(m, triangles, c.Graphs != "" || c.Visit != nil || c.Count != nil)
	}
	if complementPays(degrees, c) {
		return complemented(m, *c)
	}
	m.info.sweep, m.info.slowest, m.info.engine = plan.Sweep(), plan.SlowestSweep(), plan.String()
	starts, chains := 0, len(c.Mine())
	if source.Graph == nil {
		starts++
	}
	if !m.law.Weights.Flat() || m.clustering != nil {
		m.info.watched, starts = []int{0}, starts+4 // two more graphs, and the tables that build them
	}
	if c.BurnIn == nil || c.Thin == 0 {
		chains = max(chains, 2)
	}
	what := fmt.Sprintf("%d chains on %d edges in the %v layout", chains, m.info.edges, plan.Layout)
	return m, memory.Check(what, float64(chains)*plan.Bytes+8*float64(starts)*float64(m.info.edges))
}

// check refuses what cannot be done of connectedness and clustering.
func (m *degreeModel) check(c *Config) error {
	if m.connected {
		m.law.Extra, m.law.Connected = 0, switching.Connected{Block: 1}
		if err := m.source.Sequence().Connectable(); err != nil {
			return err
		}
		if g := m.source.Graph; g != nil && g.Components() > 1 {
			return fmt.Errorf("the graph has %d components, so connected graphs are no null model for it: take its largest component, or give only its degrees", g.Components())
		}
	}
	switch {
	case m.clustering == nil:
	case !(*m.clustering >= 0 && *m.clustering <= 1):
		return fmt.Errorf("a clustering is a transitivity from 0 to 1, not %v", *m.clustering)
	case c.Lambda != 1 || c.Cutoff != nil:
		return errors.New("a clustering sets lambda: leave out lambda and the cut-off")
	case m.perOne == 0:
		return errors.New("these degrees have no clustering, as no vertex has two neighbours")
	}
	return nil
}

func (m *degreeModel) traits() traits { return m.info }

// tuned keeps a running count where that is cheaper than counting each sample.
func (m *degreeModel) tuned(thin int64) switching.Tuning {
	tuning := m.tuning
	tuning.Count = thin > 0 && thin < int64(m.info.edges)/2
	return tuning
}

// join makes a start connected, if it has to be.
func (m *degreeModel) join(g *graph.Graph, err error) (*graph.Graph, error) {
	if err != nil || !m.connected {
		return g, err
	}
	return g.Connected()
}

func (m *degreeModel) prepare(ctx context.Context, s *run.Session) (findings, error) {
	given, err := m.join(m.source.Start())
	if m.starts = []*graph.Graph{given}; err == nil && m.connected {
		m.law.Connected, err = switching.TuneConnected(given, m.law, m.tuning, random.New(*s.Seed, connectedStream))
	}
	if err != nil || m.info.watched == nil {
		return m.found, err
	}
	var poor, rich *graph.Graph
	err = s.Pool.Do(2, func(i int) (err error) {
		if i == 0 {
			poor, err = m.join(m.poorStart(given, random.New(*s.Seed, startStream)))
		} else {
			rich, err = m.join(switching.Clustered(given, m.tuning))
		}
		return err
	})
	if err != nil {
		return m.found, err
	}
	if m.bracket(given, poor, rich); m.clustering == nil {
		return m.found, nil
	}
	if err = m.aim(ctx, s, poor, rich); m.found.Window != nil {
		m.law.Weights = m.found.Window.weights(m.bend())
	} else {
		m.law.Weights = tilt(math.Log(cmp.Or(m.found.Lambda, 1)))
	}
	return m.found, err
}

// poorStart returns a graph on the poor side of any jump that the law can have. If
// triangles are shunned, the other phase is nearly bipartite.
func (m *degreeModel) poorStart(given *graph.Graph, stream random.Stream) (*graph.Graph, error) {
	g, err := switching.Scrambled(given, m.tuning, stream)
	if err == nil && (m.law.Weights.SlopeBelow < 0 || m.clustering != nil && *m.clustering*m.perOne < float64(observe.Triangles(g))) {
		return switching.Bipartite(g, m.tuning, stream.Split())
	}
	return g, err
}

// bracket puts a weighted law between a poor and a rich start, since a large λ
// can hold a chain for ever in the phase that it began in. The given graph
// stands in for the nearer of the two if it is more extreme.
func (m *degreeModel) bracket(given, poor, rich *graph.Graph) {
	t := observe.Triangles(given)
	above, below := t-observe.Triangles(poor), observe.Triangles(rich)-t
	near, far := poor, rich
	if below < above {
		near, far = rich, poor
	}
	if min(above, below) < 0 {
		near = given
	}
	m.starts = append(m.starts, far, near, far)
}

func (m *degreeModel) spawn(replica int, thin int64, stream random.Stream) (walker, error) {
	chain, err := switching.New(m.starts[replica%len(m.starts)], m.law, m.tuned(thin), stream)
	return m.walker(chain, m.found.Window), err
}

func (m *degreeModel) restore(d *gob.Decoder, s schedule) (walker, error) {
	var state switching.State
	if err := d.Decode(&state); err != nil {
		return nil, err
	}
	state.Focus = m.law.Focus
	chain, err := switching.Restore(&state, m.tuned(s.Thin))
	return m.walker(chain, s.Found.Window), err
}

func (m *degreeModel) walker(chain *switching.Chain, window *Window) walker {
	auto := m.law.Kind == switching.AutoKind
	if window != nil {
		return windowWalker{degreeWalker{Chain: chain}, window, auto}
	}
	return degreeWalker{chain, auto && !m.law.Weights.Flat()}
}

type degreeWalker struct {
	*switching.Chain
	mayTrade bool
}

func (w degreeWalker) trade() {
	if w.mayTrade {
		w.StartTrades()
	}
}

func (w degreeWalker) observe(values []int64)    { values[0] = w.Triangles() }
func (w degreeWalker) save(e *gob.Encoder) error { return e.Encode(w.Save()) }
