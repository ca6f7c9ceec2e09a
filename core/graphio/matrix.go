package graphio

import (
	"bytes"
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

// No edge list without titles for its ends has more columns of numbers than this.
const widestList = 8

func (t *table) matrixLayout() matrixLayout {
	m := matrixLayout{table: t, corner: append(t.used(), 0)[0], short: t.hasShortHeader(t.top)}
	m.header = m.findHeader()
	if t.options.Header != nil {
		m.header = verdictOf(*t.options.Header)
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

// areNames reports whether fields are words, or at least differ and have a word among them.
func areNames(fields [][]byte) bool {
	return most(fields, isWord) || len(fields) > 2 && slices.ContainsFunc(fields, isWord) && distinct(fields) && !slices.ContainsFunc(fields, isMeasurement)
}

func areBits(fields [][]byte) bool { return every(present(fields), isBit) }

func areRising(ids [][]byte) bool {
	return slices.IsSortedFunc(ids, func(a, b []byte) int { return int(weightOf(a) - weightOf(b)) })
}

func (m matrixLayout) findHeader() verdict {
	below := m.body()[1:]
	corner, titles, side := m.body()[0].at(m.corner), m.titles(m.corner+1), column(below, m.corner)
	blank := m.hasBlankCorner(m.top) && len(corner) == 0
	switch {
	case m.short, areNames(titles), blank && areNames(side):
		return yes
	case !areIDs(titles) || len(below) == 0:
		return no
	}
	// The top row is whole numbers, all different: ids, or weights that happen to differ.
	cells := m.block(below, m.corner+1)
	unlikeCells := len(titles) > 2 && areBits(cells) || len(titles) > widestList && (isCounter(titles) || most(cells, isZero) && areRising(titles))
	switch {
	case blank && areIDs(side) && (unlikeCells || areRising(titles) || len(below[0].at(m.corner+1)) > 0), isWord(corner) && areIDs(side):
		return yes
	case blank && areIDs(side): // The corner may be part of a blank diagonal.
		return maybe
	case len(titles) < 2 || blank:
		return no
	case m.mirrored():
		// So is a symmetric matrix.
		if len(titles) > 2 && (isCounter(titles) || unlikeCells) {
			return maybe
		}
	case unlikeCells, isCounter(m.titles(m.corner)) && m.isSquare(len(below), m.corner):
		return yes
	case areNames(side) && len(titles) > 2 && (areRising(titles) || len(titles) > widestList && most(cells, isZero)):
		return maybe
	}
	return no
}

// mirrored reports whether the top row and the first column are the same, beyond the corner.
func (m matrixLayout) mirrored() bool {
	titles, side := m.titles(m.corner+1), column(m.body()[1:], m.corner)
	return m.isSquare(len(side), m.corner+1) && len(side) <= len(titles) && slices.EqualFunc(titles[:len(side)], side, bytes.Equal)
}

// isSquare reports whether this many rows of the head could start a square with these cells.
func (m matrixLayout) isSquare(rows, firstCell int) bool {
	columns := m.width - firstCell
	return rows == columns || !m.whole && rows < columns
}

func (m matrixLayout) findRowNames() bool {
	side, corner := column(m.data(), m.corner), m.body()[0].at(m.corner)
	switch {
	case m.short, areNames(side):
		return true
	case m.header != no && (len(corner) == 0 || m.mirrored()):
		return true
	case !areIDs(side):
		return false
	case m.header != no && (is(indexTitle, corner) || is(nounTitle, corner) && (isCounter(side) || !m.isSquare(len(side), m.corner)) || isWord(corner) && areIDs(m.titles(m.corner+1))):
		return true
	case len(side) < 3 || len(side) == m.width-m.corner && m.whole:
		return false
	}
	cells := m.block(m.data(), m.corner+1)
	return areBits(cells) || isCounter(side) && (len(side) > 3 || m.isSquare(len(side), m.corner+1)) || len(side) > widestList && most(cells, isZero)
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
