package tail

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/stats"
	"graphmcmc/internal/glue"
)

// What a window, a join between two windows and a value must pass to be believed.
const (
	leastBlocks       = mostBlocks / 2
	leastCrossings    = 40 // in all replicas together
	leastOwnCrossings = 2  // in each
	leastArrivals     = 10 // in each, at a window that needs renewing
	leastEffective    = 30 // independent blocks
	worstRHat         = 1.15
	// Beyond these errors, in ln P, the first-order error itself is in doubt.
	worstJoinError, worstError = 0.4, 0.5 * math.Ln10
)

// An estimate is what the histograms say so far.
type estimate struct {
	*space
	windows []*window
	blocks  [][][]tally // by replica, then time, then window; after the burn-in
	totals  []tally     // by window
	seen    stats.Histogram

	// The windows from used[low] to used[high] are believed. Troubles says by side why no more are.
	used     [2]int
	troubles [2]string

	cells      []int64 // those that the used windows met
	histograms []glue.Histogram
	fit        *glue.Fit
	met        []valueCells
	points     []Point
}

// newEstimate leaves out the first eighth of the run, in which walkers forget their starts.
func newEstimate(s *space, windows []*window, replicas []*replica) *estimate {
	e := &estimate{space: s, windows: windows, totals: make([]tally, len(windows))}
	for _, r := range replicas {
		blocks := r.Blocks[len(r.Blocks)/8:]
		e.blocks = append(e.blocks, blocks)
		for _, block := range blocks {
			for k, t := range block {
				e.totals[k].add(t)
			}
		}
	}
	e.seen = s.byValue(pooled(e.totals))
	centre := -windows[0].Place
	trouble := "the run is too short"
	if len(replicas[0].Blocks) >= leastBlocks {
		trouble = e.doubt(centre, centre)
	}
	if trouble != "" {
		e.used, e.troubles = [2]int{centre + 1, centre}, [2]string{trouble, trouble}
		return e
	}
	for side, sign := range [2]int{-1, 1} {
		k := centre
		for ; k+sign >= 0 && k+sign < len(windows); k += sign {
			e.troubles[side] = e.doubt(k+sign, k)
			if e.troubles[side] != "" {
				break
			}
		}
		e.used[side] = k
	}
	for glued := false; !glued; {
		glued = e.glue(centre)
	}
	return e
}

// doubt says what is wrong with a window, given its neighbour towards the bulk.
func (e *estimate) doubt(k, inner int) string {
	w, fewest, fewestArrivals := e.windows[k], int64(math.MaxInt64), int64(math.MaxInt64)
	for _, blocks := range e.blocks {
		var crossings, arrivals int64
		for _, block := range blocks {
			crossings, arrivals = crossings+block[k].Crossings, arrivals+block[k].Arrivals
		}
		fewest, fewestArrivals = min(fewest, crossings), min(fewestArrivals, arrivals)
	}
	switch total := e.totals[k].Crossings; {
	case e.totals[k].Counts.Overlap(e.totals[inner].Counts) == 0:
		return fmt.Sprintf("the histograms of %v and %v do not overlap", e.windows[inner], w)
	case w.crossable() && total < leastCrossings:
		return fmt.Sprintf("walkers made %d round trips through %v, and %d are needed", total/2, w, leastCrossings/2)
	case w.crossable() && fewest < leastOwnCrossings:
		return fmt.Sprintf("the replicas disagree: one made no round trip through %v", w)
	case w.Renewal > 0 && fewestArrivals < leastArrivals:
		return fmt.Sprintf("in one replica only %d walkers came to %v from %v, and %d are needed",
			fewestArrivals, w, e.windows[k-w.Renewal*outward(w.side())], leastArrivals)
	}
	return ""
}

// glue fits the used windows. If a join cannot be believed, it gives up the
// windows beyond and returns false, to be called again.
func (e *estimate) glue(centre int) (ok bool) {
	e.tabulate()
	var err error
	if e.fit, err = glue.Multi(e.histograms); err != nil {
		side := high
		if centre-e.used[low] > e.used[high]-centre {
			side = low
		}
		e.used[side], e.troubles[side] = e.used[side]+1-2*side, err.Error()
		return false
	}
	e.met = e.values()
	byJoin := e.influences()
	first := e.used[low]
	ok = true
	for side, sign := range [2]int{-1, 1} {
		for k := centre; k != e.used[side]; k += sign {
			if d := (diagnosis{stats.DiagnoseBlocks(byJoin[min(k, k+sign)-first])}); !d.sound() || d.StdErr > worstJoinError {
				e.used[side], e.troubles[side], ok = k, d.complaint(fmt.Sprintf("where %v meets %v", e.windows[k], e.windows[k+sign])), false
				break
			}
		}
	}
	if ok {
		e.judgeValues()
	}
	return ok
}

func (e *estimate) tabulate() {
	e.cells, e.histograms = pooled(e.totals[e.used[low]:e.used[high]+1]).Values(), nil
	for k := e.used[low]; k <= e.used[high]; k++ {
		h := glue.Histogram{Counts: make([]float64, len(e.cells)), LogWeights: make([]float64, len(e.cells))}
		for c, cell := range e.cells {
			h.Counts[c], h.LogWeights[c] = float64(e.totals[k].Counts[cell]), e.windows[k].Weights.Change(e.windows[k].Weights.First, cell)
		}
		e.histograms = append(e.histograms, h)
	}
}

// A valueCells is a value, and where its cells lie among those met.
type valueCells struct {
	value        int64
	first, limit int
	logP         float64
	influence    [][]float64 // by replica, then block
	presence     int         // the blocks that met it, in cells that hold half of its probability or more
}

func (e *estimate) values() (values []valueCells) {
	for c, cell := range e.cells {
		if value, _ := e.space.cells.Value(cell); c == 0 || value != values[len(values)-1].value {
			values = append(values, valueCells{value: value, first: c, influence: make([][]float64, len(e.blocks))})
		}
		values[len(values)-1].limit = c + 1
	}
	for i, v := range values {
		values[i].logP = floats.LogSumExp(e.fit.LogP[v.first:v.limit])
	}
	return values
}

// influences finds how each block of each replica pulls on the estimate. It stores
// that, and their presence, in the values met. It returns the same series for each join.
func (e *estimate) influences() (byJoin [][][]float64) {
	for range len(e.histograms) - 1 {
		byJoin = append(byJoin, make([][]float64, len(e.blocks)))
	}
	index, within := map[int64]int{}, make([]float64, len(e.cells)) // a cell's share of its value
	for _, v := range e.met {
		for c := v.first; c < v.limit; c++ {
			index[e.cells[c]], within[c] = c, math.Exp(e.fit.LogP[c]-v.logP)
		}
	}
	part := make([]float64, len(e.cells))
	for r, blocks := range e.blocks {
		for _, block := range blocks {
			clear(part)
			for _, t := range block[e.used[low] : e.used[high]+1] {
				for cell, count := range t.Counts {
					part[index[cell]] += float64(count)
				}
			}
			logP, logZ := e.fit.Influence(part)
			for i, v := range e.met {
				pull, met := 0.0, 0.0
				for c := v.first; c < v.limit; c++ {
					pull, met = pull+within[c]*logP[c], met+within[c]*min(part[c], 1)
				}
				v.influence[r] = append(v.influence[r], pull)
				if met >= 0.5 {
					e.met[i].presence++
				}
			}
			for k := range byJoin {
				byJoin[k][r] = append(byJoin[k][r], logZ[k+1]-logZ[k])
			}
		}
	}
	return byJoin
}

type diagnosis struct{ stats.Diagnosis }

func (d diagnosis) sound() bool { return !(d.RHat > worstRHat) && !(d.ESS < leastEffective) }

func (d diagnosis) complaint(where string) string {
	switch {
	case d.RHat > worstRHat:
		return fmt.Sprintf("the walkers disagree %s (R-hat %.2f)", where, d.RHat)
	case d.ESS < leastEffective:
		return fmt.Sprintf("there are only %.0f independent blocks %s, and %d are needed", d.ESS, where, leastEffective)
	}
	return "the histograms overlap too little " + where
}

func (w *window) String() string {
	switch w.Kind {
	case simple:
		return "simple sampling"
	case boltzmann:
		return fmt.Sprintf("T = %.4g", w.Temperature)
	}
	return fmt.Sprintf("the window %v", w.Values)
}
