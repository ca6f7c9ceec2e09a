package switching

import (
	"math"
	"math/bits"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/weight"
	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

// The crossovers between layouts. BENCHMARKS.md has the measurements.
const (
	// A bit matrix of this many bytes is the fastest for the uniform chain
	// whatever the degrees, and so is one of this many bytes an edge.
	uniformMatrixBytes   = 4 << 20
	uniformMatrixPerEdge = 64
	// A chain that counts triangles takes no bit matrix larger than both of these.
	countingMatrixBytes, countingMatrixPerEdge = 64 << 20, 1 << 10
	// Even rows of up to four vectors beat it, unless a vertex is adjacent to more than one in this many.
	sparseFrom = 32
	// Once it is out of the cache, so do all even rows, and others that are short on average.
	shortScan = 6
	// Up to this degree, scanning two whole rows beats finding the shorter of each pair.
	evenUpToDegree = 64
	// A row this long is worth a bitset.
	hubFromDegree = 65
	// The uniform chain needs hubs' bitsets once its scans average this length.
	uniformHubsFromScan = 1000
	// Hubs' bitsets may take this many bytes an edge, or the floor if that is more.
	hubBytesPerEdge, hubBytesFloor = 48, 16 << 20
	// Rows of this many bytes in all stay cached without prefetching.
	cachedBytes, nearBytes = 768 << 10, 256 << 10
	// The uniform chain's bit matrix is worth prefetching only from this size.
	distantBytes = 8 << 20
	// Up to this size, a table of the stubs' cells beats finding each among runs of several degrees.
	stubTableBytes = 4 << 20
	// The kernel for short rows pays if it can take this share of the proposals.
	strangersFromShare = 0.8
	// Bit rows have a faster count while a proposal touches fewer triangles than this.
	sparseTouched = 10
	// Arrays take this share of their usual time wherever alarms could serve, as they too may lose count.
	skimming = 0.72
)

// A shape is what the choice and the size of a layout depend on.
type shape struct {
	counts   []int // vertices of each degree
	vertices int
	active   int // vertices with an edge; only they have rows
	edges    int
}

func newShape(degrees graph.Degrees) shape {
	counts := degrees.Histogram()
	return shape{counts, len(degrees), len(degrees) - counts[0], int(degrees.Sum() / 2)}
}

func (s shape) maxDegree() int { return len(s.counts) - 1 }

// sum adds f(degree) over the vertices that have rows.
func (s shape) sum(f func(degree int) int) float64 {
	total := 0.0
	for degree, count := range s.counts {
		if degree > 0 && count > 0 {
			total += float64(count) * float64(f(degree))
		}
	}
	return total
}

// atEnd averages f(degree) over the ends of the edges, which is how proposals
// meet vertices.
func (s shape) atEnd(f func(degree int) int) float64 {
	return s.sum(func(d int) int { return d * f(d) }) / float64(max(2*s.edges, 1))
}

// endQuantile returns the least degree that so great a share of the edges' ends do not exceed.
func (s shape) endQuantile(share float64) (degree int) {
	for ends := 0; float64(ends) < share*float64(2*s.edges); ends += degree * s.counts[degree] {
		degree++
	}
	return degree
}

// meanScan returns the mean of the smaller degree of two random ends.
func (s shape) meanScan() float64 {
	mean, share := 0.0, 0.0
	for degree := len(s.counts) - 1; degree > 0; degree-- {
		share += float64(degree) * float64(s.counts[degree]) / float64(2*s.edges)
		mean += share * share
	}
	return mean
}

// shortShare returns the chance that the four rows of a proposal each fit in a vector.
func (s shape) shortShare() float64 {
	return math.Pow(s.atEnd(func(d int) int { return oneIf(d <= kernels.Lanes) }), 4)
}

// rowWords returns the length of a bitset row: whole vectors, with room for
// ranks that count from 1.
func (s shape) rowWords() int { return (s.active + 256) / 256 * 4 }

// rowStride returns the words from one bitset row to the next. An odd number of
// cache lines spreads a column over all the cache's sets.
func (s shape) rowStride() int { return ((s.rowWords()+7)/8 | 1) * 8 }

func (s shape) matrixBytes() float64 { return 8 * float64(s.active) * float64(s.rowStride()) }

// hubs returns how many of the highest degrees get bitsets in the Hubs layout,
// and the highest degree left without. Where no degree is high it takes half of
// the vertices, so that the layout can be asked for on any graph.
func (s shape) hubs() (count, highestLeft int) {
	count = int(s.sum(func(d int) int { return oneIf(d >= hubFromDegree) }))
	if count == 0 {
		count = s.active / 2
	}
	count = min(count, max(hubBytesPerEdge*s.edges, hubBytesFloor)/(8*s.rowStride()))
	above := 0
	for degree, vertices := range slices.Backward(s.counts) {
		above += vertices
		if above > count {
			return count, degree
		}
	}
	return count, 0
}

func (s shape) fastestUniform() Layout {
	switch {
	case s.suitsStubs() && s.meanDegree() < float64(s.active)/sparseFrom &&
		(s.even() && s.maxDegree() <= 2*untrimmed || (s.even() || s.meanScan() < shortScan) && s.matrixBytes()/2 > cachedBytes):
		return Packed
	case s.matrixBytes()/2 <= max(uniformMatrixBytes, uniformMatrixPerEdge*float64(s.edges)):
		return Bitset
	case !s.addressable(Packed):
		return Sorted
	case s.meanScan() < uniformHubsFromScan:
		return Packed
	}
	return Hubs
}

func (s shape) meanDegree() float64 { return s.atEnd(func(d int) int { return d }) }

// fastestCounting compares nanoseconds a proposal, from curves through the measurements.
func (s shape) fastestCounting(w *weight.Table, alarmed bool) Layout {
	thousands := float64(s.active) / 1000
	bitset, best, layout := 45+20*thousands+thousands*thousands/2, s.arraysCost(s.maxDegree()), Packed
	if suitsOdds(w, s.touched()) {
		bitset = min(bitset, 12+9*thousands+thousands*thousands/2+50*math.Abs(w.SlopeAbove)*math.Sqrt(s.touched()))
	}
	hubsShare := 1.0
	if alarmed {
		best, hubsShare = s.alarmsCost(w.SlopeAbove), skimming
	}
	if _, highestLeft := s.hubs(); s.maxDegree() >= hubFromDegree {
		if hubs := hubsShare * (40 + s.arraysCost(highestLeft) + 4*s.meanScan()); hubs < best {
			best, layout = hubs, Hubs
		}
	}
	switch {
	case bitset < best && s.matrixBytes() <= max(countingMatrixBytes, countingMatrixPerEdge*float64(s.edges)):
		return Bitset
	case !s.addressable(Packed):
		return Sorted
	}
	return layout
}

// arraysCost is for rows up to some degree, which are compared in full or else marked, whichever is cheaper.
func (s shape) arraysCost(highest int) float64 {
	vectors := s.atEnd(func(d int) int { return padded(d) / kernels.Lanes * oneIf(d <= highest) })
	return min(25+9*vectors*vectors+40*(1-s.strangerShare()), 130+28*vectors)
}

// alarmsCost adds up the scans, the alarms, and the switches in which one finds a triangle.
func (s shape) alarmsCost(slope float64) float64 {
	return 22 + (0.4+55*slope)*s.meanScan() - math.Expm1(-slope*s.touched()/2)*(100+6*s.meanDegree())
}

// suitsAlarms reports whether alarms beat counting the triangles on packed rows.
func (s shape) suitsAlarms(w *weight.Table) bool {
	return mild(w) && w.SlopeAbove > 0 && s.edges > 0 && s.shortShare() <= strangersFromShare && s.alarmsCost(w.SlopeAbove) < skimming*s.arraysCost(s.maxDegree())
}

// strangerShare estimates the chance that a proposal in a random graph touches no triangle.
func (s shape) strangerShare() float64 { return math.Exp(-s.touched()) }

// touched estimates how many triangles a proposal in a random graph makes and breaks.
func (s shape) touched() float64 {
	onward := s.atEnd(func(d int) int { return d - 1 })
	return 4 * onward * onward * onward / float64(max(2*s.edges, 1))
}

// packedSizeLog returns the base-2 logarithm of the size of a packed row.
func packedSizeLog(degree int) int { return bits.Len(uint(max(degree, kernels.Lanes) - 1)) }

// padded rounds a degree up to whole vectors.
func padded(degree int) int { return (degree + kernels.Lanes - 1) / kernels.Lanes * kernels.Lanes }

// cells returns the total size of the rows of an array layout.
func (s shape) cells(layout Layout) float64 {
	if layout == Sorted {
		return s.sum(padded)
	}
	return s.sum(func(d int) int { return 1 << packedSizeLog(d) })
}

// even reports whether the uniform chain is faster with every row as long as the longest.
func (s shape) even() bool {
	return s.maxDegree() <= evenUpToDegree && float64(s.active<<packedSizeLog(s.maxDegree())) <= 2*s.cells(Packed)
}

// suitsStubs reports whether switches can be drawn as two stubs. With one vertex on
// most of the edges, too many such pairs would be incident.
func (s shape) suitsStubs() bool {
	_, cells, _ := s.stubClasses()
	return s.edges > 0 && 2*s.maxDegree() <= s.edges && int64(cells) <= 1<<31
}

// addressable reports whether an array layout's cells and keys fit in 32 bits.
func (s shape) addressable(layout Layout) bool {
	return s.cells(layout) < 1<<32 && (layout == Sorted || s.active < 1<<(32-kernels.SizeBits))
}

// LeastBytes returns a floor on the memory of a chain on a regular graph, in any layout.
func LeastBytes(vertices, edges float64) float64 {
	return 12*vertices + 8*edges + min(8*edges, vertices*vertices/8)
}

// bytes returns the memory of a chain, with the tables used to build it.
func (s shape) bytes(layout Layout, stubs bool) float64 {
	const fixed = 8 << 10
	ends := 2 * float64(s.edges)
	total := fixed + 12*float64(s.vertices)
	if stubs {
		_, cells, _ := s.stubClasses()
		return total + memory.SlabBytes(4*float64(cells)) + memory.SlabBytes(9*float64(cells/kernels.Lanes)) + memory.SlabBytes(min(4*ends, stubTableBytes))
	}
	switch layout {
	case Bitset:
		return total + memory.SlabBytes(4*ends) + memory.SlabBytes(s.matrixBytes())
	case Sorted:
		return total + memory.SlabBytes(4*ends) + memory.SlabBytes(4*s.cells(layout)) + memory.SlabBytes(4*float64(s.active))
	case Hubs:
		hubs, _ := s.hubs()
		total += memory.SlabBytes(8 * float64(hubs) * float64(s.rowStride()))
	}
	return total + memory.SlabBytes(8*ends) + memory.SlabBytes(4*s.cells(layout))
}

// oneIf compiles to a flag move, where an if would be a mispredicted branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
