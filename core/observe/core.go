package observe

import "graphmcmc/kernels"

// A core is a connected graph with the trees that hung from it replaced by
// their heights. Its vertices are numbered from 0.
type core struct {
	vertices []int32 // in the whole graph
	heights  []int32
	starts   []int32 // the neighbours of u are targets[starts[u]:starts[u+1]]
	targets  []int32
	pairs    []uint32 // each edge once

	tier   kernels.Tier
	budget int64 // for diameters, in visits to a vertex or an edge

	order, distance []int32
	bounds          bounds
	blocks          blockSearch
}

const unlimited = 1 << 62

// link builds the core's edges, which have this many ends.
func (k *core) link(r rows, local []int32, ends int) {
	n := len(k.vertices)
	k.starts, k.targets, k.pairs = sized(k.starts, n+1), sized(k.targets, ends+1), sized(k.pairs, ends+2)
	targets, pairs, t, p := k.targets, k.pairs, 0, 0
	for u, v := range k.vertices {
		k.starts[u] = int32(t)
		for _, neighbour := range r[v] {
			w := local[neighbour]
			targets[t], pairs[p], pairs[p+1] = w, uint32(u), uint32(w)
			t, p = t+oneIf(w >= 0), p+2*oneIf(w > int32(u))
		}
	}
	k.starts[n], k.targets, k.pairs = int32(t), targets[:t], pairs[:p]
}

// distances searches from one vertex, and returns the greatest distance.
func (k *core) distances(source int32) int32 {
	n := len(k.vertices)
	k.order, k.distance = sized(k.order, n+1), sized(k.distance, n)
	order, distance := k.order, k.distance
	for i := range distance {
		distance[i] = int32(n)
	}
	order[0], distance[source] = source, 0
	for head, tail := 0, 1; tail < n; head++ {
		u := order[head]
		next := distance[u] + 1
		for _, w := range k.targets[k.starts[u]:k.starts[u+1]] {
			old := distance[w]
			order[tail], distance[w] = w, min(old, next)
			tail += oneIf(next < old)
		}
	}
	return distance[order[n-1]]
}
