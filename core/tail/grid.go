package tail

import (
	"math"
	"slices"

	"graphmcmc/core/stats"
)

// Where cliques decide a value, weights on the value alone leave barriers between the
// ways of arranging them, and a walker can stay in a way that is not the likeliest. A
// grid splits every value by the walker's guide, and makes each cell about equally
// likely: Wang and Landau's method in two dimensions. The walker then goes round each
// barrier, through sparser or less clustered graphs.
//
// In a grid, a learner's LogSplit is by cell, and leaves out the odds of the edges. It
// estimates a count of graphs, which varies far less than their probability does.

const (
	mostGridCells = 1 << 15
	// A cell that holds less than e to the minus this of its value's probability need not be visited.
	minorCell = 3
)

// current returns the cells whose counts can be used. Learning raises all counts together,
// and leaves behind a cell that the walker has not been back to.
func (l *learner) current() []bool {
	const leftBehind = 4
	current, top := slices.Clone(l.KnownCells), slices.Max(l.LogSplit)
	for cell, known := range current {
		current[cell] = known && top-l.Tops[cell] < leftBehind
	}
	return current
}

// raiseGrid is [space.raise] for a grid. A cell with no current count has a huge weight,
// to draw the walker to it. Once met, it is raised fast until the walker can leave it.
func (s *space) raiseGrid(w *window, l *learner, visits stats.Histogram, scale float64) {
	const belowRarest, fastGain = 5, 2
	current, rarest, trapped := l.current(), math.Inf(1), int64(0)
	for cell, count := range l.LogSplit {
		if current[cell] && count < rarest && !slices.Contains(l.NewCells, int64(cell)) {
			rarest = count
		}
	}
	for _, cell := range visits.Values() {
		value, guide := s.cells.Value(cell)
		i, odds, count := value-s.bounds[low], float64(guide)*s.LogOdds, &l.LogSplit[cell]
		*count = logAdd(*count, math.Log(scale*float64(visits[cell]))-w.Weights.Values[cell]-odds)
		if !current[cell] && rarest < math.Inf(1) && !slices.Contains(l.NewCells, cell) {
			*count, l.NewCells = max(*count, rarest-belowRarest), append(l.NewCells, cell)
		}
		major := !l.Known[i] || *count+odds > l.LogG[i]-minorCell
		if major && !l.KnownCells[cell] {
			l.restart()
		}
		if slices.Contains(l.NewCells, cell) {
			*count += fastGain * float64(visits[cell]) / float64(w.Strides)
			trapped, l.Quiet = trapped+visits[cell], 0
		}
		l.Known[i], l.KnownCells[cell], l.Visited[i] = true, true, l.Visited[i] || major
	}
	top := slices.Max(l.LogSplit)
	for cell := range visits {
		l.Tops[cell] = top
	}
	if 2*trapped < w.Strides {
		l.NewCells = slices.DeleteFunc(l.NewCells, func(cell int64) bool { return visits[cell] == 0 })
	}
}

// weighGrid gives each cell one share of the walk, and each value some more to divide
// among its cells as the ensemble would. It also sums the known cells into LogG.
func (s *space) weighGrid(w *window, l *learner, logCounts []float64) {
	weights, odds, width := make([]float64, len(logCounts)), s.LogOdds, int(s.cells.Edges+1)
	l.Mass = 0
	for i := range l.LogG {
		first := int(s.cells.First(s.bounds[low] + int64(i)))
		total, cells := math.Inf(-1), 0.0
		for guide, known := range l.KnownCells[first:][:width] {
			if known {
				total, cells = logAdd(total, logCounts[first+guide]+float64(guide)*odds), cells+1
			}
		}
		l.LogG[i], l.Mass = total, l.Mass+1.5*cells
		extra := math.Log(cells / 2)
		for guide := range width {
			own := logCounts[first+guide] + float64(guide)*odds
			weights[first+guide] = logAdd(-own, extra-max(total, own))
		}
	}
	w.Weights.Values = weights
}

// filledIn gives each cell with no current count that of the nearest with one, so
// that it is neither a trap nor a barrier if a replica finds it.
func (s *space) filledIn(l *learner) []float64 {
	counts, reached, width := slices.Clone(l.LogSplit), l.current(), int(s.cells.Edges+1)
	var queue []int
	for cell, known := range reached {
		if known {
			queue = append(queue, cell)
		}
	}
	for i := 0; i < len(queue); i++ {
		cell := queue[i]
		for _, next := range []int{max(cell-1, cell/width*width), min(cell+1, cell/width*width+width-1), cell - width, cell + width} {
			if next >= 0 && next < len(counts) && !reached[next] {
				counts[next], reached[next], queue = counts[cell], true, append(queue, next)
			}
		}
	}
	return counts
}

// growGrid adds the grid's one window. It lies on the high side, and serves both.
func (p *pilot) growGrid() error {
	if len(p.Trials) == 1 {
		w := &window{Place: 1, Kind: flat, Values: p.bounds}
		return p.add(&trial{Window: w, Learner: p.newLearner(w)}, high)
	}
	t := p.Trials[1]
	p.Closed, p.Complete = [2]bool{t.Done, t.Done}, [2]bool{t.Done && !t.Failed, t.Done && !t.Failed}
	return nil
}

// gridPatience returns the strides for which a grid looks for further cells.
func (p *pilot) gridPatience(t *trial) int64 {
	for i, known := range t.Learner.Known {
		x := p.bounds[low] + int64(i)
		if possible, _ := p.judge(x); possible && !known && p.wanted.holds(x) {
			return min(knownSearchSweeps*p.Sweep, longestStage)
		}
	}
	return searchSweeps * p.Sweep
}
