package bench_test

import (
	"testing"

	"graphmcmc/core/random"
	"graphmcmc/internal/memory"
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
	// Random lines are prefetched with nothing else to do, in as much memory as the rows of sparse-1m take.
	b.Run("line", func(b *testing.B) {
		stream, tier, slab := random.New(1), reference.Must(kernels.Auto.Resolve()), memory.Slab[uint64](4<<20)
		for i := range slab {
			slab[i] = 1
		}
		spans := make([]kernels.Span, 4<<20)
		for i := range spans {
			spans[i] = kernels.SpanOf(slab[stream.Below(len(slab)):][:1])
		}
		for b.Loop() {
			tier.Prefetch(spans)
		}
		sink = slab[0]
		perItem(b, "ns/line", len(spans))
	})
}
