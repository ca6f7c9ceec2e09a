package graphio

import (
	"bytes"
	"strconv"
)

// numbered is the short cut for the lines of most large files: two numbers with
// a separator between them, and perhaps a weight. It looks their vertices up a
// batch at a time, so that the cache misses overlap.
type numbered struct {
	*edgeList
	values   []int32
	weights  []float64
	vertices []int32
}

const numberedBatch = 512

// newNumbered returns nil unless a row of numbers needs no other checks.
func newNumbered(e *edgeList) *numbered {
	plain := e.width == 2 && e.weight < 0 || e.width == 3 && e.weight == 2
	if !plain || e.from != 0 || e.to != 1 || e.b.sidedNames || e.header == maybe || !isNatural(e.data()[0].at(0)) {
		return nil
	}
	return &numbered{edgeList: e}
}

// take holds a line of that kind for flush. For any other it flushes, to keep the order.
func (n *numbered) take(line []byte) (taken bool, err error) {
	from, i := leadingNumber(line)
	if i == 0 || !n.separates(line, i) {
		return false, n.flush()
	}
	to, j := leadingNumber(line[i+1:])
	end := i + 1 + j
	weight, ok := noWeight, end == len(line)
	if n.weight >= 0 {
		ok = n.separates(line, end)
		if ok {
			weight, ok = n.lastNumber(line[end+1:])
		}
	}
	if j == 0 || !ok {
		return false, n.flush()
	}
	n.values, n.weights = append(n.values, from, to), append(n.weights, weight)
	if len(n.values) == numberedBatch {
		err = n.flush()
	}
	return true, err
}

func (n *numbered) separates(line []byte, at int) bool {
	return at < len(line) && (line[at] == n.separator || line[at] == '\t' && n.separator == spaces)
}

// lastNumber parses the rest of a line as a weight that raises no question.
func (n *numbered) lastNumber(rest []byte) (float64, bool) {
	weight, ok := number(rest)
	return weight, ok && (weight != 0 || !n.unsure) && (n.separator != ',' || bytes.IndexByte(rest, ',') < 0)
}

// leadingNumber reads up to nine digits, or a lone 0, and says how many there were.
func leadingNumber(text []byte) (value int32, digits int) {
	if len(text) > 0 && text[0] == '0' {
		return 0, 1
	}
	for _, c := range text[:min(len(text), 9)] {
		if c-'0' > 9 {
			break
		}
		value = 10*value + int32(c-'0')
		digits++
	}
	return value, digits
}

func (n *numbered) flush() error {
	b := n.b
	n.vertices = n.vertices[:0]
	for _, value := range n.values {
		known := int32(0)
		if int(value) < len(b.byValue) {
			known = b.byValue[value]
		}
		n.vertices = append(n.vertices, known-1)
	}
	var name [10]byte
	for i := range n.vertices {
		var err error
		if n.vertices[i] < 0 {
			n.vertices[i], err = b.vertex(strconv.AppendInt(name[:0], int64(n.values[i]), 10))
		}
		if err == nil && i%2 == 1 {
			err = b.add(n.vertices[i-1], n.vertices[i], n.weights[i/2], n.directed)
		}
		if err != nil {
			return err
		}
	}
	n.edges += len(n.weights)
	n.values, n.weights = n.values[:0], n.weights[:0]
	return nil
}
