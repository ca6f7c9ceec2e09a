package graphio

import (
	"fmt"
	"slices"
)

// A matrixLayout is the way to read a table as a matrix.
type matrixLayout struct {
	*table
	header   verdict
	corner   int  // the first column that is not empty
	rowNames bool // whether that column holds names
	short    bool // whether the header has no field above them
}

func (t *table) matrixLayout() matrixLayout {
	m := matrixLayout{table: t, corner: append(t.used(), 0)[0], short: t.hasShortHeader(t.top)}
	m.header = m.findHeader()
	if t.options.Header != nil {
		m.header = yes.when(*t.options.Header)
	}
	m.short = m.short && m.header != no
	m.rowNames = m.findRowNames()
	return m
}

func (m matrixLayout) data() []row {
	if m.header == no {
		return m.body()
	}
	return m.body()[1:]
}

func (m matrixLayout) firstCell() int {
	if m.rowNames {
		return m.corner + 1
	}
	return m.corner
}

// titles returns the top row from a column on.
func (m matrixLayout) titles(from int) [][]byte {
	top := m.body()[0]
	if m.short {
		from--
	}
	return top.fields[min(max(from, 0), top.extent()):top.extent()]
}

// block returns the fields of some rows, from a column on.
func (m matrixLayout) block(rows []row, from int) (cells [][]byte) {
	for _, r := range rows {
		cells = append(cells, r.fields[min(from, len(r.fields)):min(m.width, len(r.fields))]...)
	}
	return cells
}

// isSquare reports whether this many rows of the head could start a square with these cells.
func (m matrixLayout) isSquare(rows, firstCell int) bool {
	columns := m.width - firstCell
	return rows == columns || !m.whole && rows < columns
}

func (m matrixLayout) read(b *builder) error {
	top, first := m.body()[0], m.firstCell()
	if m.header == maybe {
		return askHeader(top)
	}
	if len(m.data()) == 0 {
		return errorAt(top.line, "there is a header but no matrix")
	}
	g := grid{builder: b, columns: m.width - first}
	if m.header == yes {
		b.notef("line %d taken as the columns' names", top.line)
		for c, title := range m.titles(first) {
			if len(title) == 0 {
				return errorAt(top.line, "column %d has no name", first+c+1)
			}
			g.columnNames = append(g.columnNames, string(title))
		}
		g.columns = len(g.columnNames)
	}
	if m.rowNames {
		b.notef("column %d taken as the rows' names", m.corner+1)
	}
	start := len(m.rows) - len(m.data())
	if err := m.each(start, nil, func(r *row) error { return m.addRow(&g, r) }); err != nil {
		return err
	}
	if err := g.finish(); err != nil {
		return err
	}
	return m.account(b, start)
}

func (m matrixLayout) addRow(g *grid, r *row) error {
	first := m.firstCell()
	// A spreadsheet may drop blank cells at the end, but only a row's name shows that it is all there.
	if r.extent() > first+g.columns || len(r.fields) < first+g.columns && (!m.rowNames || m.separator == spaces) ||
		slices.ContainsFunc(r.fields[:min(m.corner, len(r.fields))], func(field []byte) bool { return len(field) > 0 }) {
		return fmt.Errorf("this row of the matrix has %s, not %d: pass --format if it is no matrix", count(max(r.extent()-first, 0), "cell", "cells"), g.columns)
	}
	if m.rowNames {
		if len(r.at(m.corner)) == 0 {
			return fmt.Errorf("the row %s has no name", quote(r.text))
		}
		g.rowNames = append(g.rowNames, string(r.at(m.corner)))
	}
	g.rows++
	// Of the blanks that a row leaves off, two are enough to find one off the diagonal.
	listed := min(g.columns, max(len(r.fields)-first, 0)+2)
	g.blankCount += g.columns - listed
	for c := range listed {
		x, ok := cell(r.at(first + c))
		if !ok {
			g.lack(r.line, g.rows-1, c, r.at(first+c))
		} else if err := g.set(g.rows-1, c, x); err != nil {
			return err
		}
	}
	return nil
}
