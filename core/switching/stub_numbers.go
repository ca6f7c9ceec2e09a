package switching

import (
	"math"
	"math/bits"
	"slices"

	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

// stubNumbers numbers the stubs from 0, row by row, so that a uniform number gives
// a uniform stub. A cell follows from its number by arithmetic within the run of
// rows that have its degree.
type stubNumbers struct {
	guide []*degreeRun // that of the first stub with each value of stub·scale / 2^32
	scale uint64
	cells []uint32 // by number, if that is small enough to stay cached
}

type degreeRun struct {
	first, limit uint32 // of its numbers
	offset       uint32 // from number to cell, in its first row
	padding      uint32 // the unused cells of a row
	reciprocal   uint64 // ⌊(2^64 − 1) / degree⌋
	next         *degreeRun
}

func newStubNumbers(s shape) *stubNumbers {
	classes, _, _ := s.stubClasses()
	var runs []degreeRun
	rank, first := uint32(1), uint32(0)
	for degree, count := range slices.Backward(s.counts) {
		if degree > 0 && count > 0 {
			cell, sizeLog := classes.row(rank)
			limit := first + uint32(degree*count)
			runs = append(runs, degreeRun{first, limit, cell - first, 1<<sizeLog - uint32(degree), math.MaxUint64 / uint64(degree), nil})
			rank, first = rank+uint32(count), limit
		}
	}
	// With this many entries for each run, few stubs lie beyond the run that the guide gives.
	const entries = 32
	n := &stubNumbers{scale: uint64(min(max(entries*len(runs), 512), 2*s.edges)) << 32 / uint64(first)}
	tabled := 8*s.edges < cachedBytes || len(runs) > 1 && 8*s.edges < stubTableBytes
	if tabled {
		n.cells = memory.Slab[uint32](2 * s.edges)
	}
	for i := range runs {
		if i > 0 {
			runs[i-1].next = &runs[i]
		}
		for uint64(len(n.guide)) <= uint64(runs[i].limit-1)*n.scale>>32 {
			n.guide = append(n.guide, &runs[i])
		}
		for stub := runs[i].first; tabled && stub < runs[i].limit; stub++ {
			n.cells[stub] = runs[i].cell(stub)
		}
	}
	return n
}

// cell divides by multiplying, which is exact for numbers of 32 bits.
func (run *degreeRun) cell(stub uint32) uint32 {
	rows, _ := bits.Mul64(uint64(stub-run.first+1), run.reciprocal)
	return stub + run.offset + uint32(rows)*run.padding
}

// locate turns swaps of stub X and stub Y/2 into swaps of cells.
func (n *stubNumbers) locate(swaps []kernels.Swap) {
	guide, scale := n.guide, n.scale
	if cells := n.cells; cells != nil {
		for i, s := range swaps {
			swaps[i] = kernels.Swap{X: cells[s.X], Y: cells[s.Y/2]}
		}
		return
	}
	if only := *guide[0]; only.next == nil {
		for i, s := range swaps {
			swaps[i] = kernels.Swap{X: only.cell(s.X), Y: only.cell(s.Y / 2)}
		}
		return
	}
	cell := func(stub uint32) uint32 {
		run := guide[uint64(stub)*scale>>32]
		for stub >= run.limit {
			run = run.next
		}
		return run.cell(stub)
	}
	for i, s := range swaps {
		swaps[i] = kernels.Swap{X: cell(s.X), Y: cell(s.Y / 2)}
	}
}
