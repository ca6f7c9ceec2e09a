package tail

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
	"graphmcmc/core/observe"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
)

// MostValues is the widest range that a run can cover.
const MostValues = 1 << 17

const (
	mostWindows    = 128 // on a side
	mostSplitCells = 1 << 18
	usualWindows   = 24 // over the whole range
	leastSpacing   = 8  // between the starts of two windows, in values
)

// The two sides of the bulk. They index a [Range].
const (
	low  = 0
	high = 1
)

// A space is an ensemble with an observable: what is known of it before any walk.
type space struct {
	*Config
	source   ensemble.Source
	bounds   Range // no graph lies outside
	wanted   Range
	gapless  bool // every value within the bounds has a graph
	unique   bool // only one graph exists
	cells    weight.Cells
	logDense []float64       // ln P of each number of edges above the usual, as far as the cells go
	model    switching.Model // for fixed degrees
	stride   int64           // the steps between two draws for a histogram
	sweep    int64           // the strides in which each part of the graph is put forward once

	walkerBytes float64

	typical  *graph.Graph // where the pilot starts
	extremes []extreme
}

// An extreme is a graph far from typical, with its value.
type extreme struct {
	*graph.Graph
	value int64
}

func newSpace(source ensemble.Source, c *Config) (*space, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	s := &space{Config: c, source: source, bounds: Range{1, int64(source.Order())}, stride: 4}
	if c.Observable == observe.Diameter {
		s.bounds = Range{0, s.bounds[high] - 1}
	}
	describe := s.describeDegrees
	if source.ER != nil {
		describe = s.describeER
	}
	var err error
	if s.walkerBytes, err = describe(); err != nil {
		return nil, err
	}
	if s.wanted = s.bounds; c.Range != nil {
		s.wanted = Range{max(c.Range[low], s.bounds[low]), min(c.Range[high], s.bounds[high])}
	}
	if s.wanted[low] > s.wanted[high] {
		return nil, fmt.Errorf("no graph has %v from %v: it runs from %v at most", c.Observable, *c.Range, s.bounds)
	}
	if s.wanted[high]-s.wanted[low] > MostValues {
		return nil, fmt.Errorf("%v could be anything from %v, which is more than the limit of %d values: give a range", c.Observable, s.wanted, MostValues)
	}
	// Up to c = 1 there is no dense phase to find a way out of, and only the lowest values are needles.
	if e := source.ER; s.wanted[low] >= s.cells.Split || e != nil && e.C <= 1 && !s.wantsNeedles() ||
		s.cells.First(s.cells.Split) > mostSplitCells || c.Method == Tempering {
		s.cells = weight.Cells{}
	}
	if _, err := c.Kernels.Resolve(); err != nil {
		return nil, err
	}
	return s, s.checkMemory(int(min(s.bounds[high]/leastSpacing, usualWindows) + 2))
}

// wantsNeedles reports whether the range takes in the lowest values, which only the sparsest and the densest graphs have.
func (s *space) wantsNeedles() bool { return s.wanted[low] <= s.cells.Split/8+1 }

// checkMemory allows for the pilot's walker and each replica's in so many windows.
func (s *space) checkMemory(windows int) error {
	walkers := (len(s.Mine()) + 1) * windows
	return memory.Check(fmt.Sprintf("%d walkers", walkers), float64(walkers)*s.walkerBytes)
}

func (s *space) describeER() (walkerBytes float64, err error) {
	e := *s.source.ER
	n := float64(e.N)
	s.sweep = int64(e.N)
	if s.gapless = s.Observable != observe.TriangleCount; s.gapless {
		// Below the diameter of a critical graph, fewer edges are the way to smaller values.
		s.cells = weight.Cells{Split: min(int64(4*math.Cbrt(n)), s.bounds[high]) + 1, Edges: s.usualEdges()}
		// With a giant component, more edges are another way. Graphs rarer than the empty one add nothing to any small value.
		if law := (distuv.Binomial{N: n * (n - 1) / 2, P: e.P()}); s.Observable == observe.Diameter && e.C > 1 {
			s.cells.Edges += int64(sort.Search(int(min(law.N-float64(s.cells.Edges), mostSplitCells)), func(more int) bool {
				return law.LogProb(float64(s.usualEdges())+float64(more)) < law.LogProb(0)
			}))
			for edges := s.usualEdges() + 1; edges <= s.cells.Edges; edges++ {
				s.logDense = append(s.logDense, law.LogProb(float64(edges)))
			}
		}
	} else {
		s.bounds = Range{0, int64(min(n*(n-1)*(n-2)/6, 1<<62))}
	}
	return observe.TrackerBytes(n, e.MeanEdges()), nil
}

func (s *space) usualEdges() int64 { return int64(s.source.ER.MeanEdges()) + 1 }

func (s *space) describeDegrees() (walkerBytes float64, err error) {
	if s.Moves != erdosrenyi.AutoMoves {
		return 0, errors.New("the vertex move changes degrees: it is for an Erdős–Rényi ensemble")
	}
	degrees := s.source.Sequence()
	if s.Observable == observe.TriangleCount {
		s.model.Extra = switching.Interleaving(degrees, math.Inf(1), 1)
	}
	plan, err := switching.NewPlan(degrees, s.model, s.tuning())
	if err != nil {
		return 0, err
	}
	theory := degrees.Theory()
	edges := theory.M / 2
	if s.Observable == observe.TriangleCount {
		wedges, _ := theory.M2.Float64()
		s.bounds, s.stride = Range{0, int64(min(wedges/6, 1<<62))}, min(max(edges/4, 16), 1024)
	} else {
		walkerBytes = observe.TrackerBytes(float64(len(degrees)), float64(edges))
	}
	s.sweep = edges/s.stride + 1
	_, s.unique = degrees.Unique()
	return walkerBytes + plan.Bytes, nil
}

// prepare builds the starting graphs.
func (s *space) prepare() (err error) {
	var graphs []*graph.Graph
	add := func(g *graph.Graph, failure error) {
		graphs, err = append(graphs, g), errors.Join(err, failure)
	}
	if e := s.source.ER; e != nil {
		add(graph.New(e.N, nil, nil))
		switch s.Observable {
		case observe.LargestBiconnected:
			add(erdosrenyi.Ring(e.N))
		case observe.Diameter, observe.LargestComponent:
			add(erdosrenyi.Line(e.N))
		}
		if s.Method == Tempering || s.Observable == observe.TriangleCount {
			add(erdosrenyi.Complete(e.N))
		}
	} else if add(s.source.Start()); err == nil {
		add(switching.Clustered(graphs[0], s.tuning()))
	}
	if err != nil {
		return err
	}
	s.typical, s.extremes = graphs[0], nil
	for _, g := range graphs {
		t, err := observe.NewTracker(g, s.Observable, s.Kernels)
		if err != nil {
			return err
		}
		s.extremes = append(s.extremes, extreme{g, t.Value()})
	}
	return nil
}

// attained returns the range of values that some graph is known to have.
func (s *space) attained() Range {
	if s.source.ER != nil {
		return s.bounds
	}
	r := Range{math.MaxInt64, math.MinInt64}
	for _, e := range s.extremes {
		r = r.including(e.value)
	}
	return r
}

func (r Range) including(x int64) Range { return Range{min(r[low], x), max(r[high], x)} }

// beyond reports whether x lies at the limit or past it, going out on a side.
func beyond(x, limit int64, side int) bool { return x == limit || (x > limit) == (side == high) }

// farStart returns the graph that a replica's walker starts from in a window, or
// nil for the pilot's own. Boltzmann walkers take the last two extremes in turn,
// which for the diameter are the paper's line and complete graph. Any other
// needs a graph on the open side of its window.
func (s *space) farStart(replica int, w *window) *graph.Graph {
	if replica%2 == 0 {
		return nil
	}
	if w.Kind != flat {
		return s.extremes[len(s.extremes)-1-(replica/2+1)%2].Graph
	}
	side := w.side()
	if i := slices.IndexFunc(s.extremes, func(e extreme) bool { return beyond(e.value, w.Values[side], side) }); i >= 0 {
		return s.extremes[i].Graph
	}
	return nil
}
