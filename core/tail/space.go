package tail

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"sync/atomic"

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
	smallOrder     = 12 // graphs of up to this many vertices are cheap enough for any care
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
	unique   bool // only one graph exists
	grid     bool // every value is split into cells, and one flat window holds them all
	cells    weight.Cells
	logDense []float64       // ln P of each number of edges above the usual, as far as the cells go
	model    switching.Model // for fixed degrees
	stride   int64           // the steps between two draws for a histogram
	sweep    int64           // the strides in which each part of the graph is put forward once

	mostGuide   int64 // no walker's guide is greater
	walkerBytes float64
	halted      *atomic.Bool // set when the round in hand must end

	typical  *graph.Graph // where the pilot starts
	extremes []extreme
	limits   limits
}

func newSpace(source ensemble.Source, c *Config) (*space, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	s := &space{Config: c, source: source, bounds: Range{1, int64(source.Order())}, stride: 4, halted: new(atomic.Bool)}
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
	s.divide(s.suitsGrid())
	if _, err := c.Kernels.Resolve(); err != nil {
		return nil, err
	}
	return s, s.checkMemory(int(min((s.wanted[high]-s.wanted[low])/leastSpacing, usualWindows) + 2))
}

// divide settles the cells: a whole grid, or else the split that leads to the lowest values of G(N, c/N).
func (s *space) divide(grid bool) {
	s.grid, s.cells, s.logDense = grid, weight.Cells{}, nil
	e := s.source.ER
	if grid {
		s.cells = weight.Cells{Split: s.bounds[high] + 1, Edges: s.mostGuide}
	}
	if grid || e == nil || s.Observable == observe.TriangleCount || s.Method == Tempering {
		return
	}
	// Below the diameter of a critical graph, fewer edges are the way to smaller values.
	s.cells = weight.Cells{Split: min(int64(4*math.Cbrt(float64(e.N))), s.bounds[high]) + 1, Edges: s.usualEdges()}
	// With a giant component, more edges are another way. Graphs rarer than the empty one add nothing to any small value.
	if law := (distuv.Binomial{N: float64(s.mostGuide), P: e.P()}); s.Observable == observe.Diameter && e.C > 1 {
		s.cells.Edges += int64(sort.Search(int(min(s.mostGuide-s.cells.Edges, mostSplitCells)), func(more int) bool {
			return law.LogProb(float64(s.usualEdges())+float64(more)) < law.LogProb(0)
		}))
		for edges := s.usualEdges() + 1; edges <= s.cells.Edges; edges++ {
			s.logDense = append(s.logDense, law.LogProb(float64(edges)))
		}
	}
	// Up to c = 1 there is no dense phase to find a way out of, and only the lowest values are needles.
	if s.wanted[low] >= s.cells.Split || e.C <= 1 && !s.wantsNeedles() || s.cells.First(s.cells.Split) > mostSplitCells {
		s.cells = weight.Cells{}
	}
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
	if s.Observable == observe.TriangleCount {
		s.bounds = Range{0, int64(min(n*(n-1)*(n-2)/6, 1<<62))}
	}
	s.mostGuide = int64(min(n*(n-1)/2, 1<<62))
	return observe.TrackerBytes(n, e.MeanEdges()), nil
}

func (s *space) usualEdges() int64 { return int64(s.source.ER.MeanEdges()) + 1 }

func (s *space) describeDegrees() (walkerBytes float64, err error) {
	if s.Moves != erdosrenyi.AutoMoves {
		return 0, errors.New("the vertex move changes degrees: it is for an Erdős–Rényi ensemble")
	}
	degrees := s.source.Sequence()
	s.model.Focus = true
	if s.Observable == observe.TriangleCount {
		s.model.Extra = switching.Interleaving(degrees, math.Inf(1), 1)
	}
	plan, err := switching.NewPlan(degrees, s.model, s.tuning())
	if err != nil {
		return 0, err
	}
	theory := degrees.Theory()
	edges := theory.M / 2
	wedges, _ := theory.M2.Float64()
	s.mostGuide = int64(min(wedges/6, 1<<62))
	if s.Observable == observe.TriangleCount {
		s.bounds, s.stride = Range{0, s.mostGuide}, min(max(edges/4, 16), 1024)
	} else {
		walkerBytes = observe.TrackerBytes(float64(len(degrees)), float64(edges))
	}
	s.sweep = edges/s.stride + 1
	_, s.unique = degrees.Unique()
	s.limits = newLimits(degrees)
	return walkerBytes + plan.Bytes, nil
}

func (r Range) including(x int64) Range { return Range{min(r[low], x), max(r[high], x)} }

// beyond reports whether x lies at the limit or past it, going out on a side.
func beyond(x, limit int64, side int) bool { return x == limit || (x > limit) == (side == high) }

// outward returns the direction away from the bulk on a side, as -1 or 1.
func outward(side int) int { return 2*side - 1 }
