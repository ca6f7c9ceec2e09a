package graphio

import (
	"bytes"
	"iter"
	"slices"

	"graphmcmc/core/graph"
)

// graph6 stores six bits a character, counting from '?'. After the number of
// vertices comes the upper triangle of the matrix, column by column.
const (
	graph6Zero = '?'
	graph6Long = '~' // the number of vertices takes three more characters
	// One graph of this many vertices takes 358 MB.
	maxGraph6Vertices = 1 << 16
)

func graph6Length(n int64) int64 { return (n*(n-1)/2 + 5) / 6 }

func readGraph6(l *lines, b *builder) error {
	l.nextContent()
	text := bytes.TrimPrefix(l.text, []byte(">>graph6<<"))
	if len(text) == 0 && l.nextContent() {
		text = l.text
	}
	if len(text) == 0 || slices.Min(text) < graph6Zero || slices.Max(text) > graph6Long {
		return l.errorf("graph6 uses only the characters from ? to ~; sparse6 and digraph6 are not read")
	}
	size, cells := text[:1], text[1:]
	if text[0] == graph6Long && len(text) >= 4 {
		size, cells = text[1:4], text[4:]
	}
	var n int64
	for _, c := range size {
		n = n<<6 | int64(c-graph6Zero)
	}
	if int64(len(cells)) != graph6Length(n) {
		return l.errorf("%s is not an edge, and as graph6 it would have %d vertices and %d more characters, not %d",
			quote(text), n, graph6Length(n), len(cells))
	}
	b.declare(int(n), 0)
	bit := 0
	for v := range int32(n) {
		for u := range v {
			if (cells[bit/6]-graph6Zero)>>(5-bit%6)&1 == 1 {
				if err := b.add(u, v, noWeight, false); err != nil {
					return err
				}
			}
			bit++
		}
	}
	if l.nextContent() {
		return l.errorf("the file holds a second graph: give one at a time")
	}
	return nil
}

func encodeGraph6(n int, edges iter.Seq[graph.Edge]) []byte {
	text := []byte{graph6Zero + byte(n)}
	if n >= graph6Long-graph6Zero {
		text = []byte{graph6Long, graph6Zero + byte(n>>12), graph6Zero + byte(n>>6&63), graph6Zero + byte(n&63)}
	}
	cells := bytes.Repeat([]byte{graph6Zero}, int(graph6Length(int64(n))))
	for e := range edges {
		u, v := int64(min(e.U, e.V)), int64(max(e.U, e.V))
		bit := v*(v-1)/2 + u
		cells[bit/6] += 32 >> (bit % 6)
	}
	return slices.Concat(text, cells, []byte("\n"))
}
