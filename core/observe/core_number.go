package observe

import "slices"

// coreNumber is the greatest k for which some subgraph has every degree k or more.
var coreNumber = Count("core", belowOrder, func(g *View) int64 {
	rows, left := g.Neighbours(), slices.Clone(g.Degrees())
	peeled := make([]int32, 0, len(left))
	for k, next := int32(0), 0; ; k++ {
		for v, degree := range left {
			if degree == k {
				peeled = append(peeled, int32(v))
			}
		}
		for ; next < len(peeled); next++ {
			for _, w := range rows[peeled[next]] {
				if left[w] == k+1 {
					peeled = append(peeled, w)
				}
				left[w]--
			}
		}
		if next == len(left) {
			return int64(k)
		}
	}
})
