package graphio

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/internal/memory"
)

// links are edges in the order and direction of the file, with their weights.
// They are kept in blocks, because copying a growing slice takes longer than parsing.
type links struct {
	blocks   []linkBlock
	size     int
	weighted bool // whether any weight is not 1
}

type linkBlock struct {
	ends    []graph.Edge
	weights []float64 // nil while every weight is 1
}

const smallestBlock, largestBlock = 64, 1 << 20

func (l *links) add(u, v int32, weight float64) error {
	if n := len(l.blocks); n == 0 || len(l.blocks[n-1].ends) == cap(l.blocks[n-1].ends) {
		if err := l.grow(); err != nil {
			return err
		}
	}
	block := &l.blocks[len(l.blocks)-1]
	if block.weights == nil && weight != 1 {
		l.weighted = true
		block.weights = slices.Repeat([]float64{1}, cap(block.ends))[:len(block.ends)]
	}
	if block.weights != nil {
		block.weights = append(block.weights, weight)
	}
	block.ends = append(block.ends, graph.Edge{U: u, V: v})
	l.size++
	return nil
}

func (l *links) grow() error {
	if l.size >= graph.MaxEdges {
		return fmt.Errorf("there are more edges than the limit of %d", graph.MaxEdges)
	}
	more := min(max(l.size, smallestBlock), largestBlock)
	// Making a simple graph of them takes 12 bytes more for each edge.
	if err := memory.Check("reading more edges", 12*float64(l.size)+28*float64(more)); err != nil {
		return err
	}
	l.blocks = append(l.blocks, linkBlock{ends: make([]graph.Edge, 0, more)})
	return nil
}

// all yields each edge, which the caller may change, and its weight.
func (l *links) all() iter.Seq2[*graph.Edge, float64] {
	return func(yield func(*graph.Edge, float64) bool) {
		for _, block := range l.blocks {
			for i := range block.ends {
				weight := 1.0
				if block.weights != nil {
					weight = block.weights[i]
				}
				if !yield(&block.ends[i], weight) {
					return
				}
			}
		}
	}
}

// has reports whether some edge passes a test.
func (l *links) has(test func(graph.Edge) bool) bool {
	return slices.ContainsFunc(l.blocks, func(block linkBlock) bool { return slices.ContainsFunc(block.ends, test) })
}

// isBalanced reports whether each arc weighs as much as its opposite, up to
// rounding. Two such arcs cancel in the sum, and nothing else is likely to.
func (l *links) isBalanced() bool {
	if !l.weighted {
		return true
	}
	var sum, squares float64
	for e, weight := range l.all() {
		factor := 1 + float64(scramble(min(e.U, e.V), max(e.U, e.V))>>11)/(1<<53)
		if e.U != e.V {
			sum += float64(cmp.Compare(e.U, e.V)) * factor * weight
			squares += weight * weight
		}
	}
	return math.Abs(sum) <= 1e-6*math.Sqrt(squares)
}

// ends returns a copy of the edges.
func (l *links) ends() []graph.Edge {
	ends := make([]graph.Edge, 0, l.size)
	for _, block := range l.blocks {
		ends = append(ends, block.ends...)
	}
	return ends
}
