package random_test

import (
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
)

func TestTwoThirdsIsBinomial(t *testing.T) {
	stream := random.New(1)
	for _, n := range []int64{0, 1, 5, 64, 65, 1000} {
		counts, law := map[int64]int64{}, reference.Law{}
		for range 100_000 {
			counts[stream.TwoThirds(n)]++
		}
		for k := range n + 1 {
			law[k] = distuv.Binomial{N: float64(n), P: 2.0 / 3}.Prob(float64(k))
		}
		if err := reference.Fit(counts, law); err != nil {
			t.Errorf("n = %d: %v", n, err)
		}
	}
}

// Without the rejection step, a third of these values would be half as likely again as the rest.
func TestBelowHasNoBias(t *testing.T) {
	if bits.UintSize < 64 {
		t.Skip("needs 64-bit integers")
	}
	stream, counts := random.New(2), map[int]int64{}
	for range 100_000 {
		counts[stream.Below(3<<(bits.UintSize-3))%3]++
	}
	if err := reference.Fit(counts, map[int]float64{0: 1.0 / 3, 1: 1.0 / 3, 2: 1.0 / 3}); err != nil {
		t.Error(err)
	}
}

func TestGridHasNoBias(t *testing.T) {
	stream, grid := random.New(3), random.NewGrid(1<<31, 3<<30)
	counts, law := map[[2]uint32]int64{}, map[[2]uint32]float64{}
	for range 200_000 {
		if x, y, ok := grid.Cell(stream.Uint64()); ok {
			counts[[2]uint32{x % 2, y % 3}]++
			law[[2]uint32{x % 2, y % 3}] = 1.0 / 6
		}
	}
	if err := reference.Fit(counts, law); err != nil {
		t.Error(err)
	}
}

func TestTwoCellsFromOneWordAreIndependent(t *testing.T) {
	stream := random.New(4)
	grid, _ := random.NewGrid(6, 3).Twice()
	counts, law := map[[4]uint32]int64{}, map[[4]uint32]float64{}
	for range 200_000 {
		x, y, rest := grid.Split(stream.Uint64())
		if u, v, ok := grid.Cell(rest); ok {
			counts[[4]uint32{x, y, u, v}]++
			law[[4]uint32{x, y, u, v}] = 1.0 / (18 * 18)
		}
	}
	if err := reference.Fit(counts, law); err != nil {
		t.Error(err)
	}
}

// The product is 3/4 of 2^64, so without the rejection step the last draw would be biased.
func TestDigitsAreIndependentAndHaveNoBias(t *testing.T) {
	stream := random.New(5)
	counts, law := map[[3]uint32]int64{}, map[[3]uint32]float64{}
	for range 200_000 {
		x, rest := stream.Digits(3 << 62).Below(1 << 31)
		y, rest := rest.Below(2)
		z, _ := rest.Below(3 << 30)
		counts[[3]uint32{x % 2, y, z % 3}]++
		law[[3]uint32{x % 2, y, z % 3}] = 1.0 / 12
	}
	if err := reference.Fit(counts, law); err != nil {
		t.Error(err)
	}
}

func TestLabelsNameDifferentStreams(t *testing.T) {
	seen := map[uint64]bool{}
	for _, stream := range []random.Stream{random.New(1), random.New(1, 0), random.New(0, 1), random.New(1, 1), random.New(1, 0, 0), random.New(2)} {
		seen[stream.Uint64()] = true
	}
	if len(seen) != 6 {
		t.Errorf("six streams began with only %d different words", len(seen))
	}
}
