// Package random provides seeded streams of random numbers and exact draws
// from them.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"golang.org/x/exp/rand" //nolint:staticcheck // The version is pinned, so that a seed keeps its meaning.
)

// A Stream is a PCG generator with 128 bits of state. Copying a Stream copies
// its future, and it marshals to 16 bytes.
type Stream struct{ rand.PCGSource }

// New returns the stream that a seed and a path of labels name. They are hashed
// into the state, so neighbouring seeds or labels give unrelated streams.
func New(seed uint64, labels ...uint64) Stream {
	message := binary.LittleEndian.AppendUint64(nil, seed)
	for _, label := range labels {
		message = binary.LittleEndian.AppendUint64(message, label)
	}
	state := sha256.Sum256(message)
	var s Stream
	_ = s.UnmarshalBinary(state[:16]) // It fails only on fewer than 16 bytes.
	return s
}

// Split draws a new stream that is unrelated to what s goes on to give.
func (s *Stream) Split() Stream { return New(s.Uint64(), s.Uint64()) }

// Float64 draws uniformly from the 2^52 midpoints that divide (0, 1) evenly.
func (s *Stream) Float64() float64 { return (float64(int64(s.Uint64()>>12)) + 0.5) / (1 << 52) }

// Below draws uniformly from [0, n), for n > 0.
func (s *Stream) Below(n int) int {
	value, _ := bits.Mul64(uint64(s.Digits(uint64(n))), uint64(n))
	return int(value)
}

// Digits is one random word that serves for several draws.
type Digits uint64

// Digits draws a word for bounds with the given product, which is not zero. If
// each bound is then passed once to [Digits.Below], the draws are exact and
// independent. The method is that of [Grid.Cell].
func (s *Stream) Digits(product uint64) Digits {
	for {
		word := s.Uint64()
		if rest := word * product; rest >= product || rest >= -product%product {
			return Digits(word)
		}
	}
}

// Below draws from [0, n), and returns what is left of the word.
func (d Digits) Below(n uint64) (value uint32, rest Digits) {
	high, low := bits.Mul64(uint64(d), n)
	return uint32(high), Digits(low)
}

// A Grid is the set [0, nx) × [0, ny), prepared for drawing from.
type Grid struct{ nx, ny, excess uint64 }

// NewGrid returns the grid with the given sides, which are not zero.
func NewGrid(nx, ny uint32) Grid {
	cells := uint64(nx) * uint64(ny)
	return Grid{uint64(nx), uint64(ny), -cells % cells}
}

// Cell maps a random word to a cell. The words for which ok is true cover every
// cell equally often, so drawing again until it is gives an exact draw. The
// method is from Brackett-Rozinsky and Lemire, "Batched Ranged Random Integer
// Generation".
func (g Grid) Cell(word uint64) (x, y uint32, ok bool) {
	x, y, rest := g.Split(word)
	return x, y, rest >= g.excess
}

// Split maps a word to a cell, and returns what is left of the word.
func (g Grid) Split(word uint64) (x, y uint32, rest uint64) {
	wx, rest := bits.Mul64(word, g.nx)
	wy, rest := bits.Mul64(rest, g.ny)
	return uint32(wx), uint32(wy), rest
}

// Twice returns the grid from which Split, and then Cell of what is left, draw two
// cells with one word. It reports whether that seldom has to be done again.
func (g Grid) Twice() (_ Grid, fits bool) {
	cells := g.nx * g.ny
	if cells >= 1<<29 {
		return g, false
	}
	return Grid{g.nx, g.ny, -(cells * cells) % (cells * cells)}, true
}

// TwoThirds draws from Binomial(n, 2/3) exactly, with about n/32 words. Each
// trial tosses fair coins until the first head, and succeeds if that took an odd
// number of tosses: 1/2 + 1/8 + … = 2/3.
func (s *Stream) TwoThirds(n int64) int64 {
	var successes int64
	for odd := true; n > 0; odd = !odd {
		heads := s.heads(n)
		if odd {
			successes += heads
		}
		n -= heads
	}
	return successes
}

func (s *Stream) heads(tosses int64) int64 {
	count := 0
	for ; tosses > 64; tosses -= 64 {
		count += bits.OnesCount64(s.Uint64())
	}
	return int64(count + bits.OnesCount64(s.Uint64()>>(64-tosses)))
}
