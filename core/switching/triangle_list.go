package switching

import (
	"math/bits"
	"slices"

	"graphmcmc/kernels"
)

// A triangle is three keys in ascending order.
type triangle [3]uint32

func newTriangle(a, b, c uint32) triangle {
	low, high := min(a, b, c), max(a, b, c)
	return triangle{low, a ^ b ^ c ^ low ^ high, high}
}

func (t *triangle) before(u *triangle) bool {
	a, b := uint64(t[0])<<32|uint64(t[1]), uint64(u[0])<<32|uint64(u[1])
	return oneIf(a < b)|oneIf(a == b)&oneIf(t[2] < u[2]) > 0
}

// A triangleList holds a graph's triangles in ascending order, so that it
// depends on the graph alone and need not be saved.
type triangleList struct {
	all     []triangle
	current bool       // false if it has not been kept up
	pending []triangle // those that a switch would break, and then those that it would make
	broken  int
}

func (l *triangleList) rebuild(r *packedRows) {
	l.all, l.current = slices.Grow(l.all[:0], 256), true
	for i := 0; i < len(r.Pairs); i += 2 {
		a, b := r.Pairs[i], r.Pairs[i+1]
		l.pending = l.pending[:0]
		l.gather(r, a, b, 0, 0)
		for _, t := range l.pending {
			if t[2] != a.Key() && t[2] != b.Key() {
				l.all = append(l.all, t)
			}
		}
	}
	slices.SortFunc(l.all, func(a, b triangle) int { return slices.Compare(a[:], b[:]) })
}

// gather adds to pending the triangles on the pair ab whose apex is neither of two keys.
func (l *triangleList) gather(r *packedRows, a, b end, not, nor uint32) {
	rowA, rowB := r.Used(a), r.Used(b)
	for left, i := r.tier.Common(rowA, rowB), 0; left > 0; i++ {
		if apex := rowA[i]; r.tier.Contains(rowB, apex) {
			left--
			if apex != not && apex != nor {
				l.pending = append(l.pending, newTriangle(a.Key(), b.Key(), apex))
			}
		}
	}
}

// touch finds the triangles that a switch would break and make, if it is valid.
func (l *triangleList) touch(r *packedRows, a1, a2, a3, a4 end) (valid bool) {
	l.pending = l.pending[:0]
	if !short(a1, a2, a3, a4) {
		if r.adjacent(a1, a3)+r.adjacent(a2, a4) > 0 {
			return false
		}
		l.gather(r, a1, a2, 0, 0)
		l.gather(r, a3, a4, 0, 0)
		l.broken = len(l.pending)
		l.gather(r, a1, a3, a2.Key(), a4.Key())
		l.gather(r, a2, a4, a1.Key(), a3.Key())
		return true
	}
	shared, present := r.tier.Meet(&r.PairLists, a1, a2, a3, a4)
	if present {
		return false
	}
	l.broken = bits.OnesCount16(uint16(shared))
	for ; shared != 0; shared &= shared - 1 {
		bit := uint32(bits.TrailingZeros32(uint32(shared)))
		pair := end(bit / kernels.Lanes) // Its two bits choose between the ends without a branch.
		first, second := a1^(a1^a4)&-(pair&1), a2^(a2^a3)&-((pair^pair>>1)&1)
		if apex := r.Cells[second.Cell()&^(kernels.Lanes-1)+bit%kernels.Lanes]; apex != a1.Key() && apex != a2.Key() && apex != a3.Key() && apex != a4.Key() {
			l.pending = append(l.pending, newTriangle(first.Key(), second.Key(), apex))
		}
	}
	return true
}

// commit applies the last touch.
func (l *triangleList) commit() {
	for i := range l.pending {
		t, at := &l.pending[i], 0
		for n := len(l.all); n > 0; n /= 2 {
			at += (n + 1) / 2 & -oneIf(l.all[at+n/2].before(t))
		}
		if i < l.broken {
			l.all = l.all[:at+copy(l.all[at:], l.all[at+1:])]
		} else {
			l.all = append(l.all, *t)
			copy(l.all[at+1:], l.all[at:])
			l.all[at] = *t
		}
	}
	l.current = len(l.all) <= 2*mostListed
}
