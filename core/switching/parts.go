package switching

import (
	"math/bits"
	"slices"
	"sort"

	"graphmcmc/core/graph"
)

// If k of the m edges can be switched only among themselves, uniform switches take
// (m/k)² steps to touch them. That happens where an Erdős–Gallai inequality is tight or
// nearly so: the first ranks are then joined to all that they can be, and their edges
// cannot be switched with those of the rest. The tight inequalities give Tyshkevich's
// decomposition, into factors that are independent of one another.
//
// A part is a rectangle of the adjacency matrix, in order of rank, that holds such a
// factor together with the few pairs that any slack allows. It depends on the degrees alone.
type part struct {
	// A sparse part is the edges from a rank above columns to one from rows + 1 to columns
	// or, if the two are equal, to another above them. A dense part is the missing edges
	// from a rank up to rows to a rank up to columns.
	rows, columns uint32
	dense         bool
	size          int64 // it has no more positions, or missing edges, than this
}

// A part is worth its own switches if it is this many times smaller than any that holds it.
const partRatio = 4

// A cut is the Erdős–Gallai inequality for the first k ranks.
type cut struct {
	k           int
	head, slack int64 // the sum of their degrees, and how much greater it could be
}

// A profile is the degrees in falling order, as runs of equal ones.
type profile struct {
	degrees     []int
	ranks, sums []int64 // of the runs before each, and at the end of them all
}

func newProfile(s shape) profile {
	p := profile{ranks: []int64{0}, sums: []int64{0}}
	for degree := s.maxDegree(); degree > 0; degree-- {
		if count := int64(s.counts[degree]); count > 0 {
			runs := len(p.degrees)
			p.degrees = append(p.degrees, degree)
			p.ranks, p.sums = append(p.ranks, p.ranks[runs]+count), append(p.sums, p.sums[runs]+count*int64(degree))
		}
	}
	return p
}

// above returns how many vertices have a degree above d, and the sum of their degrees.
func (p profile) above(d int) (vertices, sum int64) {
	run := sort.Search(len(p.degrees), func(i int) bool { return p.degrees[i] <= d })
	return p.ranks[run], p.sums[run]
}

// excess returns Σ (degree − base) over the vertices with a degree above base and below limit.
func (p profile) excess(base, limit int) int64 {
	vertices, sum := p.above(base)
	beyond, beyondSum := p.above(max(limit-1, base))
	return sum - beyondSum - int64(base)*(vertices-beyond)
}

// cuts returns the inequalities that hold the first ranks to two thirds of the edges that
// they could have, or more. A looser one slows no edge by more than a few times.
func (p profile) cuts(degrees graph.Degrees) (cuts []cut) {
	for q := range degrees.Inequalities() {
		if _, endsRun := slices.BinarySearch(p.ranks, int64(q.K)); endsRun && 2*q.Room <= 3*q.Sum {
			cuts = append(cuts, cut{q.K, q.Sum, q.Room - q.Sum})
		}
	}
	return cuts
}

// between returns the part that lies inside one cut and outside another, which is nil for none.
func (p profile) between(outer cut, inner *cut) part {
	total := p.sums[len(p.degrees)]
	free, freeSum := p.above(outer.k) // those with more edges than the outer cut gives them
	sparse, dense := part{rows: uint32(outer.k), columns: uint32(outer.k)}, part{rows: uint32(free), columns: uint32(free), dense: true}
	present := total - 2*outer.head + int64(outer.k)*int64(outer.k-1)
	missing := free*(free-1) - 2*freeSum + total
	if inner != nil {
		large, _ := p.above(inner.k - 1)
		sparse.columns, dense.rows = uint32(large), uint32(inner.k)
		excess := p.excess(outer.k, inner.k)
		present, missing = outer.slack+excess, inner.slack+max(free-large, 0)*int64(inner.k-outer.k)-excess
	}
	sparse.size, dense.size = present, missing
	if partRatio*missing < present {
		return dense
	}
	return sparse
}

// findParts splits the ranks at the tightest cut, and each side again. Ordinary degrees have no parts.
func findParts(degrees graph.Degrees, s shape) (parts []part) {
	p := newProfile(s)
	var split func(outer cut, inner *cut, cuts []cut, holder int64)
	split = func(outer cut, inner *cut, cuts []cut, holder int64) {
		found := p.between(outer, inner)
		if found.size < 2 {
			return
		}
		if partRatio*found.size <= holder {
			parts, holder = append(parts, found), found.size
		}
		if len(cuts) > 0 {
			i := tightest(cuts)
			split(outer, &cuts[i], cuts[:i], holder)
			split(cuts[i], inner, cuts[i+1:], holder)
		}
	}
	split(cut{}, nil, p.cuts(degrees), 2*int64(s.edges))
	return parts
}

// tightest takes the middle one of the cuts whose slack is within a factor of two of the least.
func tightest(cuts []cut) int {
	var tied []int
	least := 64
	for i, c := range cuts {
		if scale := bits.Len64(uint64(c.slack)); scale < least {
			least, tied = scale, []int{i}
		} else if scale == least {
			tied = append(tied, i)
		}
	}
	return tied[len(tied)/2]
}
