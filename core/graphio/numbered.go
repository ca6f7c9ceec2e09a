package graphio

import "strconv"

// numbered is the short cut for the lines of most large files: two numbers with
// a separator between them. It looks their vertices up a batch at a time, so that
// the cache misses overlap.
type numbered struct {
	*edgeList
	values   []int32
	vertices []int32
}

const numberedBatch = 512

// take reports whether a line is of that kind, and if so holds it for flush.
func (n *numbered) take(line []byte) (taken bool, err error) {
	from, i := leadingNumber(line)
	if i == 0 || i == len(line) || line[i] != n.separator {
		return false, nil
	}
	to, j := leadingNumber(line[i+1:])
	if j == 0 || i+1+j != len(line) {
		return false, nil
	}
	if n.values = append(n.values, from, to); len(n.values) == numberedBatch {
		err = n.flush()
	}
	return true, err
}

// leadingNumber reads up to nine digits, or a lone 0, and says how many there were.
func leadingNumber(text []byte) (value int32, digits int) {
	for ; digits < min(len(text), 9) && text[digits]-'0' <= 9 && (digits == 0 || value > 0); digits++ {
		value = 10*value + int32(text[digits]-'0')
	}
	return value, digits
}

func (n *numbered) flush() error {
	n.vertices = n.vertices[:0]
	for _, value := range n.values {
		known := int32(0)
		if int(value) < len(n.byValue) {
			known = n.byValue[value]
		}
		n.vertices = append(n.vertices, known-1)
	}
	var name [10]byte
	for i := range n.vertices {
		var err error
		if n.vertices[i] < 0 {
			n.vertices[i], err = n.vertex(strconv.AppendInt(name[:0], int64(n.values[i]), 10))
		}
		if err == nil && i%2 == 1 {
			err = n.add(n.vertices[i-1], n.vertices[i], n.directed)
		}
		if err != nil {
			return err
		}
	}
	n.rows, n.values = n.rows+len(n.values)/2, n.values[:0]
	return nil
}
