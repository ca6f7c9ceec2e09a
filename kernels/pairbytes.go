package kernels

import "math/bits"

// MostCoded is the greatest value that [PairBytes] can hold.
const MostCoded = 255

// What a byte of [PairBytes] says of its pair. A value counts as paired with itself.
const (
	paired = 1
	equal  = 2
)

// PairBytes is a list of distinct, unordered pairs of small values, indexed by a
// byte for each pair. Bits of so small a set would share a few words, and each
// swap would wait for the stores of the one before.
//
// The code of a value v is v beside v³, cubed in a finite field of characteristic 2.
// There u + v and u³ + v³ determine two different values, so the exclusive or of two
// codes is the index of their pair, in either order. It is 0 if they are equal.
type PairBytes struct {
	codes []uint32
	bytes []uint8
	width int // the bits of a value
}

// fields holds an irreducible polynomial over GF(2) of each degree up to 8.
var fields = [...]uint32{0b1, 0b11, 0b111, 0b1011, 0b10011, 0b100101, 0b1000011, 0b10000011, 0b100011011}

// NewPairBytes returns the list in which values 2k and 2k+1 are partners. None is above most.
func NewPairBytes(values []uint32, most uint8) *PairBytes {
	width := bits.Len8(most)
	m := &PairBytes{make([]uint32, len(values)), make([]uint8, 1<<(2*width)), width}
	for i, v := range values {
		m.codes[i] = v | m.times(v, m.times(v, v))<<width
	}
	for k := 0; k < len(values); k += 2 {
		m.bytes[m.codes[k]^m.codes[k+1]] = paired
	}
	m.bytes[0] = paired | equal
	return m
}

func (m *PairBytes) times(a, b uint32) (product uint32) {
	for ; b > 0; b /= 2 {
		product ^= a * (b % 2)
		a = 2*a ^ fields[m.width]*(2*a>>m.width)
	}
	return product
}

// Value returns one entry of the list as it is now.
func (m *PairBytes) Value(i uint32) uint32 { return m.codes[i] & (1<<(m.width%32) - 1) }

// Values writes out the whole list.
func (m *PairBytes) Values(values []uint32) {
	mask := uint32(1)<<m.width - 1
	for i, code := range m.codes {
		values[i] = code & mask
	}
}

// SwapBytes is [Tier.SwapBits] for [PairBytes].
func (t Tier) SwapBytes(m *PairBytes, swaps []Swap) Tally {
	tally := Tally{Done: len(swaps)}
	if t == AVX2 && len(swaps) > 0 {
		tally.Overlapping, tally.Applied = swapBytesAVX2(m, &swaps[0], len(swaps))
		return tally
	}
	codes, bytes := m.codes, m.bytes
	for _, s := range swaps {
		switch a1, a2, a3, a4 := codes[s.X^1], codes[s.X], codes[s.Y], codes[s.Y^1]; {
		case Overlapping(a1, a2, a3, a4):
			tally.Overlapping++
		case bytes[a1^a3]|bytes[a2^a4] == 0:
			bytes[a1^a2], bytes[a3^a4], bytes[a1^a3], bytes[a2^a4] = 0, 0, paired, paired
			codes[s.X], codes[s.Y] = a3, a2
			tally.Applied++
		}
	}
	return tally
}
