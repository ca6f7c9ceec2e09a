package tail

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/stats"
	"graphmcmc/core/weight"
)

const (
	// The side of a flat window that faces the bulk is a wall of this slope. The
	// other is open: weights stay level there, and the law itself turns a walker back.
	wall = 1000
	// A stage ends after this many crossings, once each known value has been visited.
	stageCrossings = 4
	// Learning ends when a round trip adds less than this to ln g, after at least this many stages.
	settledGrowth, leastStages = 1.0 / 8, 6
	// A window with this many stages behind it is of use even if it has not settled.
	usableStages = 3
	// A window gives up after a stage of this many strides.
	longestStage = 1 << 24
)

// A learner finds weights that make a window's values equally likely, by Wang
// and Landau's method: each visit raises the estimate g of the density there,
// the weights are 1/g, and the gain is halved at each stage. Visits are applied
// in batches, so that the chain runs under fixed weights in between.
type learner struct {
	LogG     []float64 // by value, from the window's first
	LogSplit []float64 // by cell; nil except in a grid or a descent
	Mass     float64   // Σ g·w
	Gain     float64   // about what a batch adds to ln g once the histogram is flat

	Known, Visited []bool // by value: ever, and in this stage
	Stages         int
	Batches        int64 // in this stage
	Crossings      int64 // in this stage
	Quiet          int64 // strides since a new value was found
	Settled        bool

	// These are for a grid.
	KnownCells []bool
	Tops       []float64 // by cell: the greatest of LogSplit when it was last visited
	NewCells   []int64   // those just met, which may still be traps
}

func (s *space) newLearner(w *window) *learner {
	width := w.Values[high] - w.Values[low] + 1
	l := &learner{LogG: make([]float64, width), Known: make([]bool, width), Visited: make([]bool, width), Gain: 1}
	if w.MarkEdges || s.grid {
		l.LogSplit = make([]float64, s.cells.First(s.cells.Split))
	}
	if s.grid {
		l.KnownCells, l.Tops = make([]bool, len(l.LogSplit)), make([]float64, len(l.LogSplit))
	}
	w.Strides = max(256, int64(len(l.LogSplit))/2)
	s.weigh(w, l, l.LogG)
	return l
}

// logAdd returns ln(e^a + e^b).
func logAdd(a, b float64) float64 {
	a, b = max(a, b), min(a, b)
	if !(b-a > -37) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

// learn takes in a batch, and gives the window new weights and marks.
func (s *space) learn(w *window, l *learner, batch tally) {
	l.Batches, l.Crossings, l.Quiet = l.Batches+1, l.Crossings+batch.Crossings, l.Quiet+w.Strides
	scale := l.Gain * max(l.Mass, float64(len(l.LogG))) / float64(w.Strides)
	if s.grid {
		s.raiseGrid(w, l, batch.Counts, scale)
	} else {
		s.raise(w, l, batch.Counts, scale)
	}
	s.weigh(w, l, l.LogG)
	w.Marks = l.known(w)
	if w.MarkEdges {
		_, edges := s.cells.Value(int64(slices.Index(l.LogSplit, slices.Max(l.LogSplit))))
		w.Marks = Range{0, cmp.Or(s.Descent.Mark, max(edges, 1))}
	}
	if w.crossable() && l.Crossings < stageCrossings || !slices.Equal(l.Visited, l.Known) {
		return
	}
	batchesPerTrip := 2 * float64(l.Batches) / float64(max(l.Crossings, 2))
	w.Trip = (w.Trip + batchesPerTrip*float64(w.Strides)) / 2
	l.Stages, l.Batches, l.Crossings = l.Stages+1, 0, 0
	clear(l.Visited)
	l.Settled = l.Settled || l.Stages >= leastStages && l.Gain*batchesPerTrip < settledGrowth
	if !l.Settled {
		l.Gain /= 2
	}
}

// raise adds to g for each visit: the scale, over the weight that it was made under.
func (s *space) raise(w *window, l *learner, visits stats.Histogram, scale float64) {
	for _, cell := range visits.Values() {
		listed := min(max(cell-w.Weights.First, 0), int64(len(w.Weights.Values)-1))
		gain := math.Log(scale*float64(visits[cell])) - w.Weights.Values[listed]
		value, _ := s.cells.Value(w.Weights.First + listed)
		i := value - w.Values[low]
		l.LogG[i] = logAdd(l.LogG[i], gain)
		if uint64(cell) < uint64(len(l.LogSplit)) {
			l.LogSplit[cell] = logAdd(l.LogSplit[cell], gain)
		}
		l.Visited[i] = true
		if !l.Known[i] {
			l.Known[i] = true
			l.restart()
		}
	}
}

// restart goes back to the full gain, as something new has been found.
func (l *learner) restart() { l.Gain, l.Stages, l.Quiet, l.Settled = 1, 0, 0, false }

// known returns the range of the values that have been met.
func (l *learner) known(w *window) Range {
	r := Range{math.MaxInt64, math.MinInt64}
	for i, known := range l.Known {
		if known {
			r = r.including(w.Values[low] + int64(i))
		}
	}
	return r
}

// freeze gives the window its final weights. While learning, a value that was
// never met has a huge weight, to draw the walker to it. Now it gets that of its
// neighbour towards the bulk, so that it cannot become a trap.
func (s *space) freeze(w *window, l *learner) {
	if s.grid {
		s.weighGrid(w, l, s.filledIn(l))
		return
	}
	logG, last := slices.Clone(l.LogG), slices.Max(l.LogG)
	for k := range logG {
		i := k
		if w.side() == low {
			i = len(logG) - 1 - k
		}
		if l.Known[i] {
			last = logG[i]
		}
		logG[i] = last
	}
	s.weigh(w, l, logG)
}

func (s *space) weigh(w *window, l *learner, logG []float64) {
	if s.grid {
		s.weighGrid(w, l, l.LogSplit)
		return
	}
	first := s.cells.First(w.Values[low])
	table := weight.Table{First: first, Values: make([]float64, s.cells.First(w.Values[high]+1)-first), SlopeBelow: wall}
	if w.side() == low {
		table.SlopeBelow, table.SlopeAbove = 0, -wall
	}
	for i, g := range logG {
		value := w.Values[low] + int64(i)
		for cell := s.cells.First(value); cell < s.cells.First(value+1); cell++ {
			table.Values[cell-first] = -g
		}
	}
	l.Mass = float64(len(logG))
	if l.LogSplit != nil {
		s.weighDescent(table.Values, l, floats.LogSumExp(logG))
	}
	w.Weights = table
}

// nextFlat returns the flat window that follows another, or simple sampling,
// outwards. It shares half of its values with the one before. The last goes a
// little past what is wanted, since its end stands for all that lies beyond.
func (s *space) nextFlat(inner *window, side int, bulk stats.Histogram) *window {
	median := bulk.Quantile(0.5)
	_, sd := bulk.MeanSD()
	sign := int64(outward(side))
	span := max(s.wanted[high], median) - min(s.wanted[low], median)
	// A window far wider than the bulk would be so slow to learn that a short run gave nothing.
	spacing := max(leastSpacing, min((span+usualWindows-1)/usualWindows, int64(4*sd)+32))
	w := &window{Place: inner.Place + int(sign), Kind: flat}
	near := inner.Values[side] - sign*spacing
	if inner.Kind == simple {
		near = median - sign*spacing/4
	}
	far := near + 2*sign*spacing
	if end := s.wanted[side] + sign; beyond(far+sign*spacing/2, end, side) {
		far = end
	}
	w.Values = Range{max(min(near, far), s.bounds[low]), min(max(near, far), s.bounds[high])}
	w.MarkEdges = side == low && s.cells.Split > 0 && w.Values[low] < s.cells.Split
	if w.MarkEdges {
		w.Values = Range{0, max(w.Values[high], s.cells.Split-1)}
	}
	return w
}
