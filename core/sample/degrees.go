package sample

import (
	"encoding/gob"
	"fmt"
	"iter"
	"slices"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// degreeModel is the graphs with given degrees, weighted by their triangles.
type degreeModel struct {
	source ensemble.Source
	plan   switching.Plan
	tuning switching.Tuning
	info   traits
	starts []*graph.Graph // taken in turn by the replicas
}

func newDegreeModel(source ensemble.Source, c *Config) (model, error) {
	degrees := source.Sequence()
	law, err := c.ForDegrees(degrees, c.Thin)
	if err != nil {
		return nil, err
	}
	m := &degreeModel{source: source, tuning: switching.Tuning{Layout: c.Layout, Kernels: c.Kernels}}
	m.info = traits{
		traced: []string{"triangles"}, ends: "triangle-poor and triangle-rich graphs",
		edges: int(degrees.Sum() / 2), block: 1 << 17, lambdaMu: c.Lambda * degrees.Theory().Mu,
	}
	if m.plan, err = switching.NewPlan(degrees, law, m.tuned(c.Thin)); err != nil {
		return nil, err
	}
	if triangles, unique := degrees.Unique(); unique {
		m.info.unique = true
		only := &onlyGraph{info: m.info, triangles: triangles}
		if c.Graphs != "" || c.Visit != nil {
			only.graph, err = source.Start()
		}
		return only, err
	}
	m.info.sweep = m.plan.Sweep()
	m.info.engine = m.plan.String()
	starts, chains := 0, len(c.Mine())
	if source.Graph == nil {
		starts++
	}
	if !law.Weights.Flat() {
		m.info.watched, starts = []int{0}, starts+4 // two more graphs, and the tables that build them
	}
	if c.BurnIn == nil || c.Thin == 0 {
		chains = max(chains, 2)
	}
	what := fmt.Sprintf("%d chains on %d edges in the %v layout", chains, m.info.edges, m.plan.Layout)
	return m, memory.Check(what, float64(chains)*m.plan.Bytes+8*float64(starts)*float64(m.info.edges))
}

func (m *degreeModel) traits() traits { return m.info }

// tuned keeps a running count where that is cheaper than counting each sample.
func (m *degreeModel) tuned(thin int64) switching.Tuning {
	tuning := m.tuning
	tuning.Count = thin > 0 && thin < int64(m.info.edges)/2
	return tuning
}

// prepare brackets a weighted law between a poor and a rich start, since a large
// λ can hold a chain for ever in the phase that it began in. The given graph
// stands in for the nearer of the two if it is more extreme.
func (m *degreeModel) prepare(s *run.Session) error {
	given, err := m.source.Start()
	if m.starts = []*graph.Graph{given}; err != nil || m.info.watched == nil {
		return err
	}
	var poor, rich *graph.Graph
	err = s.Pool.Do(2, func(i int) (err error) {
		if i == 0 {
			poor, err = switching.Scrambled(given, m.tuning, random.New(*s.Seed, startStream))
		} else {
			rich, err = switching.Clustered(given, m.tuning)
		}
		return err
	})
	if err != nil {
		return err
	}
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
	return nil
}

func (m *degreeModel) spawn(replica int, thin int64, stream random.Stream) (walker, error) {
	chain, err := switching.New(m.starts[replica%len(m.starts)], m.plan.Model, m.tuned(thin), stream)
	return degreeWalker{chain}, err
}

func (m *degreeModel) restore(d *gob.Decoder, thin int64) (walker, error) {
	var state switching.State
	if err := d.Decode(&state); err != nil {
		return nil, err
	}
	chain, err := switching.Restore(&state, m.tuned(thin))
	return degreeWalker{chain}, err
}

type degreeWalker struct{ *switching.Chain }

func (w degreeWalker) observe(values []int64)    { values[0] = w.Triangles() }
func (w degreeWalker) save(e *gob.Encoder) error { return e.Encode(w.Save()) }

// onlyGraph is both the model and the walker for degrees that only one graph
// has. It takes no steps, and builds the graph only if that is to be seen.
type onlyGraph struct {
	info      traits
	triangles int64
	graph     *graph.Graph
}

func (o *onlyGraph) traits() traits                                  { return o.info }
func (o *onlyGraph) prepare(*run.Session) error                      { return nil }
func (o *onlyGraph) spawn(int, int64, random.Stream) (walker, error) { return o, nil }
func (o *onlyGraph) restore(*gob.Decoder, int64) (walker, error)     { return o, nil }
func (o *onlyGraph) Advance(int64)                                   {}
func (o *onlyGraph) Counters() weight.Counters                       { return weight.Counters{} }
func (o *onlyGraph) Size() int                                       { return o.info.edges }
func (o *onlyGraph) observe(values []int64)                          { values[0] = o.triangles }
func (o *onlyGraph) save(*gob.Encoder) error                         { return nil }

func (o *onlyGraph) Edges() iter.Seq[graph.Edge] {
	if o.graph == nil {
		return slices.Values([]graph.Edge{})
	}
	return slices.Values(o.graph.Edges())
}
