package graphio

import (
	"bytes"
	"fmt"
	"slices"
)

// A matrix is the layout of a square adjacency matrix in a table.
type matrix struct {
	first    int // the first row of cells, in the table's head
	n        int
	names    [][]byte // from the header, if there is one
	rowNames bool     // whether each row starts with its name
}

// findMatrix reports whether the table is an adjacency matrix. If it is known to
// be one, only the layout is in question.
func findMatrix(t *table, known bool, header *bool) (matrix, bool) {
	rows := t.head
	at := 0
	for at < min(titleRows, len(rows)-1) && (len(rows[at].fields) == 1 || t.separator == spaces && prose(rows, at)) {
		at++
	}
	top, below := rows[at].fields, rows[at+1:]
	fits := func(rows, n int) bool { return rows == n || !t.whole && rows < n }
	if header == nil && !allBits(top) || header != nil && *header {
		for _, names := range [][][]byte{top[1:], top} {
			if len(names) > 1 && len(below) > 0 && distinct(names) && namesRows(names, below) && (known || fits(len(below), len(names)) && numeric(below, 1, len(names))) {
				return matrix{at + 1, len(names), names, true}, true
			}
		}
		if flawedMatrix(top[1:], below) {
			return matrix{at + 1, len(top) - 1, top[1:], true}, true
		}
		words := !slices.ContainsFunc(top, isNumber)
		_, _, _, edgeHeader := namedEnds(top)
		if known && (words || header != nil) ||
			len(top) > 2 && !edgeHeader && (words || t.whole) && distinct(top) && fits(len(below), len(top)) && adjacencyLike(below, len(top)) {
			return matrix{at + 1, len(top), top, false}, true
		}
	}
	return matrix{first: at, n: len(top)}, known || len(top) > 2 && fits(len(rows)-at, len(top)) && adjacencyLike(rows[at:], len(top))
}

// allBits reports whether a row could only be cells, and not names.
func allBits(fields [][]byte) bool {
	return !slices.ContainsFunc(fields, func(f []byte) bool { return len(f) == 0 || !isBit(f) })
}

func isBit(field []byte) bool {
	x, ok := cell(field)
	return ok && (x == 0 || x == 1)
}

func distinct(names [][]byte) bool {
	return len(slices.CompactFunc(slices.SortedFunc(slices.Values(names), bytes.Compare), bytes.Equal)) == len(names)
}

// prose reports whether a row is words, of a number that no header of the matrix could have.
func prose(rows []row, at int) bool {
	spare := len(rows[len(rows)-1].fields) - len(rows[at].fields)
	return !isNumber(rows[at].fields[0]) && spare != 0 && spare != 1
}

func namesRows(names [][]byte, rows []row) bool {
	for i, r := range rows[:min(len(rows), len(names))] {
		// R puts V before a column's number.
		if !bytes.Equal(r.fields[0], names[i]) && !bytes.Equal(r.fields[0], bytes.TrimLeft(names[i], "VX")) {
			return false
		}
	}
	return true
}

// flawedMatrix reports whether most words of a header name rows of numbers. Reading
// it as a matrix then finds the flaw, where an edge list would be nonsense.
func flawedMatrix(names [][]byte, rows []row) bool {
	matched := 0
	for _, name := range names[:min(len(names), headRows)] {
		if !isNumber(name) && slices.ContainsFunc(rows, func(r row) bool { return bytes.Equal(r.fields[0], name) && numeric([]row{r}, 1, len(names)) }) {
			matched++
		}
	}
	return matched >= 2 && 2*matched > min(len(names), headRows)
}

func cell(field []byte) (float64, bool) {
	switch {
	case len(field) == 0 || bytes.EqualFold(field, []byte("false")):
		return 0, true
	case bytes.EqualFold(field, []byte("true")):
		return 1, true
	}
	return number(field)
}

func numeric(rows []row, skip, n int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool {
		return len(r.fields) > skip+n || slices.ContainsFunc(r.fields[skip:], func(f []byte) bool { _, ok := cell(f); return !ok })
	})
}

// adjacencyLike tells a matrix from a short edge list with as many columns as
// rows: it is wide, or symmetric, or all 0 and 1, or has a zero diagonal.
func adjacencyLike(rows []row, n int) bool {
	if !numeric(rows, 0, n) || slices.ContainsFunc(rows, func(r row) bool { return len(r.fields) != n }) {
		return false
	}
	symmetric, binary, hollow := true, true, true
	for i, r := range rows {
		for j := range rows {
			x, _ := cell(r.fields[j])
			y, _ := cell(rows[j].fields[i])
			symmetric, binary, hollow = symmetric && x == y, binary && (x == 0 || x == 1), hollow && (i != j || x == 0)
		}
	}
	return n > 8 || symmetric || binary || hollow
}

// binaryBlock reports whether the second and third columns hold only 0 and 1,
// over more rows than an edge list could fill with those two vertices.
func binaryBlock(t *table) bool {
	_, _, _, edgeHeader := namedEnds(t.head[0].fields)
	firsts := map[string]bool{}
	for _, r := range t.head[1:] {
		if len(r.fields) < 3 || !isBit(r.fields[1]) || !isBit(r.fields[2]) {
			return false
		}
		firsts[string(r.fields[0])] = true
	}
	return !edgeHeader && len(t.head) > 2 && (len(firsts) <= 2 && len(t.head) > 3 || len(t.head[0].fields[0]) == 0 || len(t.head[1].fields) > 4)
}

func (m matrix) read(t *table, b *builder) error {
	b.declare(m.n, 0)
	if m.names != nil {
		b.notef("line %d taken as the vertices' names", t.head[m.first-1].line)
	}
	u := int32(0)
	err := t.each(m.first, func(fields [][]byte) error {
		if int(u) == m.n {
			return fmt.Errorf("the matrix has more rows than its %d columns", m.n)
		}
		if m.names != nil {
			name := m.names[u]
			if m.rowNames {
				if !namesRows(m.names[u:], []row{{fields: fields}}) {
					return fmt.Errorf("the row %s is in the place of the column %s", quote(fields[0]), quote(name))
				}
				name, fields = fields[0], fields[1:]
			}
			if err := b.label(u, name); err != nil {
				return err
			}
		}
		// A spreadsheet may leave zeros blank, but only a row's name shows that it is all there.
		if len(fields) > m.n || len(fields) < m.n && (!m.rowNames || t.separator == spaces) {
			return fmt.Errorf("this row of the matrix has %d cells, not %d", len(fields), m.n)
		}
		u++
		return b.addCells(u-1, 0, fields)
	})
	if err == nil && int(u) < m.n {
		err = fmt.Errorf("the matrix has %d columns but only %d rows", m.n, u)
	}
	return err
}

// addCells adds an arc from u for each cell that is not zero, the first being to v.
func (b *builder) addCells(u, v int32, cells [][]byte) error {
	for i, field := range cells {
		x, ok := cell(field)
		if !ok {
			return fmt.Errorf("the cell %s is not a number", quote(field))
		}
		if b.weighted = b.weighted || x != 0 && x != 1; x != 0 {
			if err := b.add(u, v+int32(i), !b.Bipartite); err != nil {
				return err
			}
		}
	}
	return nil
}
