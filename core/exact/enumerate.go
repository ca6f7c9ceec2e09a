package exact

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"gonum.org/v1/gonum/stat/combin"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
)

const mostVertices = 60 // A row is one word, and so is a binomial coefficient.

// An enumeration joins each vertex in turn to later ones, in every way.
//
// Later vertices that are alike so far form a class. It is enough to join the
// first k of a class and count that for all its k-subsets, which leaves a few
// graphs of each isomorphism class in place of n! or so.
type enumeration struct {
	n     int
	rows  [mostVertices]uint64
	left  []int32 // the degrees still to be filled; nil if any will do
	ways  []big.Int
	visit func(triangles int, ways *big.Int)

	nodes, budget float64
	// A probe takes one random branch at each choice, and counts each node for the
	// branches passed over, as in Knuth's estimate of a search tree.
	probe    *random.Stream
	branches float64
	ctx      context.Context
}

// binomials[n][k] is n choose k.
var binomials = func() (table [mostVertices + 1][mostVertices + 1]uint64) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k <= n; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// run visits the graphs whose vertices start in the classes that begin at the
// set bits of starts. It reports whether it got to the end.
func (e *enumeration) run(starts uint64) bool {
	e.ways, e.nodes, e.branches = make([]big.Int, e.n+1), 0, 1
	e.ways[0].SetInt64(1)
	return e.vertex(0, starts|1<<e.n, 0)
}

func (e *enumeration) vertex(u int, starts uint64, triangles int) bool {
	if u == e.n {
		e.visit(triangles, &e.ways[u])
		return true
	}
	e.nodes += e.branches
	if e.probe == nil && (e.nodes > e.budget || u < e.n/2 && e.ctx.Err() != nil) {
		return false
	}
	return e.class(u, u+1, starts|1<<(u+1), triangles, 1)
}

// class joins u to some of the class that begins at first, and goes on to the next.
func (e *enumeration) class(u, first int, starts uint64, triangles int, ways uint64) (ok bool) {
	if first == e.n || e.left != nil && e.left[u] == 0 {
		if e.left != nil && e.left[u] > 0 {
			return true
		}
		next := &e.ways[u+1]
		next.Mul(next.SetUint64(ways), &e.ways[u])
		return e.vertex(u+1, starts, triangles)
	}
	size := 1 + bits.TrailingZeros64(starts>>(first+1))
	least, most := 0, size
	if e.left != nil {
		least, most = max(int(e.left[u])-(e.n-first-size), 0), min(size, int(e.left[u]), size*int(e.left[first]))
	}
	if e.probe != nil && least < most {
		e.branches *= float64(most - least + 1)
		least += e.probe.Below(most - least + 1)
		most = least
	}
	k := 0
	for ok = true; ok && least <= most; least++ {
		for ; k < least; k++ {
			triangles += bits.OnesCount64(e.rows[u] & e.rows[first+k])
			e.toggle(u, first+k, -1)
		}
		ok = e.class(u, first+size, starts|1<<(first+k), triangles, ways*binomials[size][k])
	}
	for ; k > 0; k-- {
		e.toggle(u, first+k-1, 1)
	}
	return ok
}

func (e *enumeration) toggle(u, v int, change int32) {
	e.rows[u], e.rows[v] = e.rows[u]^1<<v, e.rows[v]^1<<u
	if e.left != nil {
		e.left[u], e.left[v] = e.left[u]+change, e.left[v]+change
	}
}

func (e *enumeration) edges() (edges []graph.Edge) {
	for u, row := range e.rows[:e.n] {
		for row &= 1<<u - 1; row != 0; row &= row - 1 {
			edges = append(edges, graph.Edge{U: int32(bits.TrailingZeros64(row)), V: int32(u)})
		}
	}
	return edges
}

// A TooLargeError refuses a space that cannot be enumerated.
type TooLargeError struct {
	Log10Graphs float64 // an estimate
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("too large to enumerate: there are about 10^%.1f graphs", e.Log10Graphs)
}

// count is run for fixed degrees, if probes say that it will keep within the budget.
func (e *enumeration) count(starts uint64) error {
	const probes = 20_000
	visit, nodes := e.visit, 0.0
	e.probe, e.visit = new(random.New(0)), func(int, *big.Int) {}
	for i := 0; i < probes && nodes <= e.budget; i++ {
		e.run(starts)
		nodes += e.nodes / probes
	}
	e.probe, e.visit = nil, visit
	if nodes <= e.budget/4 && e.run(starts) {
		return nil
	}
	return cmp.Or[error](context.Cause(e.ctx), &TooLargeError{log10Graphs(e.left)})
}

// log10Graphs is the asymptotic count of Liebenau and Wormald, without its
// correction for unequal degrees.
func log10Graphs(degrees graph.Degrees) float64 {
	n := float64(len(degrees))
	density := float64(degrees.Sum()) / (n * (n - 1))
	sum := math.Log(2)/2 + 0.25 + n*(n-1)/2*(density*math.Log(density)+(1-density)*math.Log1p(-density))
	for degree, count := range degrees.Histogram() {
		sum += float64(count) * combin.LogGeneralizedBinomial(n-1, float64(degree))
	}
	return max(sum/math.Ln10, 0)
}
