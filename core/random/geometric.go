package random

import "math"

const geometricBits = 12

// A Geometric draws the number of failures before a success, where each trial fails with
// probability e^−rate. It inverts a uniform number, and a table spares most of the logarithms.
type Geometric struct {
	rate float64
	// By the first bits of the number: 1 + the answer, or 0 if the later bits matter.
	table [1 << geometricBits]uint16
}

// SetRate takes a rate above 0. It is quick if that has not changed.
func (g *Geometric) SetRate(rate float64) {
	if rate == g.rate {
		return
	}
	g.rate = rate
	for i := range g.table {
		g.table[i] = 0
		if k := g.invert(float64(i+1) / (1 << geometricBits)); k < math.MaxUint16 && k == g.invert(float64(i)/(1<<geometricBits)) {
			g.table[i] = uint16(k + 1)
		}
	}
}

func (g *Geometric) invert(u float64) int64 { return int64(min(-math.Log(u)/g.rate, 1<<60)) }

// Draw returns a number of failures, which is at most 2^60.
func (g *Geometric) Draw(s *Stream) int64 {
	u := s.Float64()
	if k := g.table[int(u*(1<<geometricBits))]; k > 0 {
		return int64(k - 1)
	}
	return g.invert(u)
}
