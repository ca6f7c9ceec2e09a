package bench_test

import (
	"testing"

	"graphmcmc/core/memory"
	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
	"graphmcmc/kernels"
)

var sink uint64

// BenchmarkMachine measures the limits that a step works against.
func BenchmarkMachine(b *testing.B) {
	const batch = 1024
	perItem := func(b *testing.B, unit string, items int) {
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*items), unit)
	}
	// A 64-bit multiplication waits three cycles for the one before, on x86-64 processors with AVX2.
	b.Run("cycle", func(b *testing.B) {
		for b.Loop() {
			x := sink | 3
			for range batch {
				x *= x
			}
			sink = x
		}
		perItem(b, "ns/cycle", 3*batch)
	})
	// Each line is prefetched well ahead and then changed, in as much memory as a chain on sparse-1m has.
	b.Run("line", func(b *testing.B) {
		const ahead = 32
		stream, tier, slab := random.New(1), reference.Must(kernels.Auto.Resolve()), memory.Slab[uint64](12<<20)
		clear(slab)
		var places [2 * ahead]int
		var spans [1]kernels.Span
		for b.Loop() {
			for i := range batch {
				at := &places[i%len(places)]
				slab[*at]++
				*at = stream.Below(len(slab))
				spans[0] = kernels.SpanOf(slab[*at:][:1])
				tier.Prefetch(spans[:])
			}
		}
		perItem(b, "ns/line", batch)
	})
}
