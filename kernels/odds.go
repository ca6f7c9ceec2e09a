package kernels

// MostSwaps is the longest run of swaps that [Odds] can cover.
const MostSwaps = 512

// Odds lets a kernel accept a swap that changes the number of triangles, when the first
// bits of its random number are enough to tell. A triangle is three values paired with each other.
type Odds struct {
	// Price is what a lost triangle costs. If it is negative, gained ones cost instead. 0 turns the odds off.
	Price int64
	// Luck is what each swap can pay. That of the first of n swaps is Luck[n−1].
	Luck [MostSwaps]uint16
}

// Covers reports whether the first of n swaps can pay for losing so many triangles.
func (o *Odds) Covers(n, lost int) bool {
	return o.Price != 0 && int64(lost)*o.Price <= int64(o.Luck[n-1])
}
