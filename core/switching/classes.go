package switching

import (
	"slices"

	"graphmcmc/kernels"
)

// A sizeClass is a run of ranks whose rows have one size.
type sizeClass struct{ firstRank, firstCell, sizeLog uint32 }

// sizeClasses places packed rows in rank order. Their sizes are powers of two that
// never rise, so each starts at a multiple of its size, as the kernels require.
type sizeClasses []sizeClass

// sizeClasses also returns the end of the last row. Each row has room for at least
// the degree least. The first starts at from, and each class at a multiple of align.
func (s shape) sizeClasses(least, from, align int) (classes sizeClasses, cells int) {
	rank, cells := 1, from
	for degree, count := range slices.Backward(s.counts) {
		if degree == 0 || count == 0 {
			continue
		}
		sizeLog := uint32(packedSizeLog(max(degree, least)))
		if rank == 1 || sizeLog != classes[len(classes)-1].sizeLog {
			cells = (cells + align - 1) / align * align
			classes = append(classes, sizeClass{uint32(rank), uint32(cells), sizeLog})
		}
		rank, cells = rank+count, cells+count<<sizeLog
	}
	return classes, cells
}

// row returns the first cell of a rank's row, and the base-2 logarithm of its size.
func (classes sizeClasses) row(rank uint32) (first, sizeLog uint32) {
	i := len(classes) - 1
	for classes[i].firstRank > rank {
		i--
	}
	c := classes[i]
	return c.firstCell + (rank-c.firstRank)<<c.sizeLog, c.sizeLog
}

// starts returns the table that finds a row from its key alone.
func (classes sizeClasses) starts() (starts kernels.Starts) {
	for _, c := range classes {
		starts[c.sizeLog] = c.firstCell - c.firstRank<<c.sizeLog
	}
	return starts
}
