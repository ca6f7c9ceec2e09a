package kernels

// A Swap names two entries of a list of pairs, in which entries 2k and 2k+1
// are partners. Carrying it out exchanges the two, so that each gets a new
// partner. The kernels that take a run of swaps need Y to be odd.
//
// With a1, a2, a3, a4 at X^1, X, Y, Y^1, the pairs a1a2 and a3a4 become a1a3
// and a2a4.
type Swap struct{ X, Y uint32 }

// Lookahead is how far the swap kernels read past the swap in hand, in order
// to prefetch. Their slice of swaps must have this much spare capacity, holding
// indexes that are in range. Nothing there affects the result.
const Lookahead = 32

// A Tally says what a kernel did with a run of swaps.
type Tally struct {
	Done        int // swaps dealt with, from the front
	Overlapping int // of those, skipped because the two pairs share a value
	Applied     int // of those, carried out
	Triangles   int // added by those, if the kernel counts them
}

// Overlapping reports whether the pairs a1a2 and a3a4 share a value.
func Overlapping(a1, a2, a3, a4 uint32) bool {
	return a1 == a3 || a1 == a4 || a2 == a3 || a2 == a4
}
