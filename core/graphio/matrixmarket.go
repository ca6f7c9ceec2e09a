package graphio

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"graphmcmc/core/graph"
)

var banner = regexp.MustCompile(`^%+\s*matrixmarket\s+matrix\s+(coordinate|array)\s+(pattern|real|double|integer|complex)\s+(general|symmetric|skew-symmetric|hermitian)`)

// A marketMatrix is what the first lines of a Matrix Market file say.
type marketMatrix struct {
	dense, general bool
	gap            int // from the diagonal to the first stored row of a dense triangle
	values         int // after the indexes, on each line
	rows, columns  int
	entries        int64
}

func readMarketHeader(l *lines) (m marketMatrix, err error) {
	var kind []string
	for kind == nil && l.next() {
		text := strings.ToLower(string(bytes.TrimSpace(l.text)))
		if kind = banner.FindStringSubmatch(text); kind == nil && text != "" && !isMarker(text[0]) {
			break
		}
	}
	if kind == nil {
		return m, l.errorf("no banner like \"%%%%MatrixMarket matrix coordinate pattern symmetric\" comes before this line: name the format if it is another")
	}
	m.dense, m.general = kind[1] == "array", kind[3] == "general"
	m.values = map[string]int{"real": 1, "double": 1, "integer": 1, "complex": 2}[kind[2]]
	if kind[3] == "skew-symmetric" {
		m.gap = 1
	}
	l.nextContent()
	sizes, err := l.sizes(bytes.Fields(l.text))
	if err != nil {
		return m, err
	}
	if m.dense && len(sizes) != 2 || !m.dense && len(sizes) != 3 {
		return m, l.errorf("expected the numbers of rows, columns and, in a coordinate file, entries")
	}
	m.rows, m.columns = sizes[0], sizes[1]
	switch {
	case m.rows != m.columns && !m.general:
		return m, l.errorf("a %s matrix must be square", kind[3])
	case m.rows > graph.MaxVertices-m.columns:
		return m, l.errorf("the matrix has more rows and columns than the limit of %d", graph.MaxVertices)
	case !m.dense:
		m.entries = int64(sizes[2])
	case m.general:
		m.entries = int64(m.rows) * int64(m.columns)
	default:
		m.entries = int64(m.rows-m.gap) * int64(m.rows-m.gap+1) / 2
	}
	return m, nil
}

// readMatrixMarket takes a rectangular matrix as bipartite, with the columns
// numbered after the rows. A stored zero is no edge.
func readMatrixMarket(l *lines, b *builder) error {
	m, err := readMarketHeader(l)
	if err != nil {
		return err
	}
	offset := 0
	if b.Bipartite = m.rows != m.columns; b.Bipartite {
		offset = m.rows
	}
	b.declare(offset+m.columns, 1)
	var fields [][]byte
	var entries int64
	for u, v := int32(m.gap-1), int32(0); l.nextContent(); entries++ {
		if entries == m.entries {
			return l.errorf("there are more entries than the %d declared", m.entries)
		}
		if fields, err = l.words(fields); err != nil {
			return err
		}
		values := fields
		switch {
		case m.dense:
			u, v = m.after(u, v)
		case len(fields) < 2:
			return l.errorf("an entry needs a row and a column")
		default:
			var errV error
			u, err = l.index(fields[0], m.rows)
			if v, errV = l.index(fields[1], m.columns); err != nil || errV != nil {
				return errors.Join(err, errV)
			}
			values = fields[2:]
		}
		if i := slices.IndexFunc(values, func(f []byte) bool { return !isNumber(f) }); i >= 0 {
			return l.errorf("the value %s is not a number", quote(values[i]))
		}
		b.weighted = b.weighted || len(values) > 0
		if len(values) > 0 && m.values > 0 && !slices.ContainsFunc(values, func(f []byte) bool { x, _ := number(f); return x != 0 }) {
			b.notef("entries of 0 left out")
		} else if err := b.add(u, v+int32(offset), m.general && !b.Bipartite); err != nil {
			return err
		}
	}
	if entries < m.entries {
		return l.errorf("the file ends after %d of its %d entries", entries, m.entries)
	}
	return nil
}

// after returns the next cell of a dense matrix, which is stored by columns.
func (m marketMatrix) after(u, v int32) (int32, int32) {
	switch {
	case int(u)+1 < m.rows:
		return u + 1, v
	case m.general:
		return 0, v + 1
	}
	return v + 1 + int32(m.gap), v + 1
}
