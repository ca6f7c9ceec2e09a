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

// fit says yes if the table is a matrix and no edge list, and maybe if it could be either.
func (m matrixLayout) fit() verdict {
	data, first := m.data(), m.firstCell()
	columns, cells, side := m.width-first, m.block(data, first), column(data, m.corner)
	ends := slices.Concat(column(data, first), column(data, first+1))
	numeric := func(field []byte) bool { return !isWord(field) }
	cornered := m.header != no && m.rowNames && (m.short || len(m.body()[0].at(m.corner)) == 0)
	isNumeric := most(column(data, first), numeric) && most(ends, numeric) && most(cells, numeric) && slices.ContainsFunc(cells, isCell)
	pairs := endPairs(m.body()[0].fields)
	titled := m.header != no && (len(pairs) > 0 && !pairs[0].plain && !pairs[0].isSeries(m.body()[0].fields) || findTitle(weightTitle, m.titles(first+1)) >= 0)
	sparse := share(cells, isZero) >= 0.25 && share(ends, isZero) >= 0.2
	square := m.isSquare(len(data), first)

	switch titles := m.titles(first); {
	case m.header != no && m.rowNames && (cornered || isNumeric) && len(titles) > 1 && every(titles, isWord) && most(titles, setOf(side).has):
		return yes
	case cornered && columns > 2 && len(pairs) == 0 && areNames(side) && distinct(side):
		return yes
	case !isNumeric || columns < 2 && !cornered:
		return no
	case m.namesEnds(m.top) && pairs[0].plain && !(areBits(cells) && len(data) > 2) && !(cornered && areNames(side)):
		// Far to the right, or beside row names, a source and a target may be vertices.
		if max(pairs[0].from, pairs[0].to) > first+3 || areNames(side) && columns > widestList {
			return maybe
		}
		return no
	case m.rowNames && areNames(side): // As an edge list, it joins words to numbers.
		switch {
		case cornered || columns > widestList:
			return yes
		case titled || !distinct(side) && (columns < 3 || !sparse):
			return no
		case distinct(side) && (columns > 2 || areBits(cells) || slices.ContainsFunc(column(data, first), isMeasurement)):
			return yes
		}
		return maybe
	case columns < 3 && !(cornered && len(data) > 2 && areBits(cells)):
		return no
	case areBits(ends) && len(data) > 2, slices.ContainsFunc(ends, isMeasurement) && !titled, // These are not vertices.
		columns > 4*widestList, columns > widestList && (square || sparse), square && (m.isSymmetric() || columns > 3 && m.isHollow()),
		columns > 3 && sparse && m.rowNames && m.header == yes && !titled:
		return yes
	case titled && columns <= widestList, m.hasCategories():
		return no
	case columns > 4, square && (columns > 3 || m.isHollow()), sparse && (columns > 3 || m.hasLoops()):
		return maybe
	}
	return no
}

func (m matrixLayout) at(i, j int) []byte { return m.data()[i].at(m.firstCell() + j) }

// isSymmetric also asks for one value all along the diagonal, or else for more than three rows.
func (m matrixLayout) isSymmetric() bool {
	for i := range m.data() {
		for j := range i {
			if !bytes.Equal(m.at(i, j), m.at(j, i)) || len(m.data()) == 3 && !bytes.Equal(m.at(i, i), m.at(j, j)) {
				return false
			}
		}
	}
	return true
}

func (m matrixLayout) isHollow() bool {
	for i := range m.data() {
		if !isZero(m.at(i, i)) && isCell(m.at(i, i)) {
			return false
		}
	}
	return true
}

// hasCategories reports whether a column of cells holds words that repeat, as no matrix's does.
func (m matrixLayout) hasCategories() bool {
	for c := m.firstCell(); c < m.width; c++ {
		if values := column(m.data(), c); most(values, isWord) && !distinct(values) {
			return true
		}
	}
	return false
}

// hasLoops reports whether the first two cells of some row are the same.
func (m matrixLayout) hasLoops() bool {
	return slices.ContainsFunc(m.data(), func(r row) bool { return bytes.Equal(r.at(m.firstCell()), r.at(m.firstCell()+1)) })
}

func (m matrixLayout) option() option {
	row := m.block(m.data()[:1], m.firstCell())
	if m.isSquare(len(m.data()), m.firstCell()) && !areNames(column(m.data(), m.corner)) {
		return option{"--format adjacency", "a square matrix whose first row is " + quoteAll(row)}
	}
	return option{"--format incidence", "a matrix of rows by columns, whose first row is " + quoteAll(row)}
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
		return fmt.Errorf("this row of the matrix has %d cells, not %d: pass --format if it is no matrix", max(r.extent()-first, 0), g.columns)
	}
	if m.rowNames {
		if len(r.at(m.corner)) == 0 {
			return fmt.Errorf("the row %s has no name", quote(r.text))
		}
		g.rowNames = append(g.rowNames, string(r.at(m.corner)))
	}
	g.rows++
	for c := range g.columns {
		x, ok := cell(r.at(first + c))
		if !ok {
			g.lack(r.line, g.rows-1, c, r.at(first+c))
		} else if err := g.set(g.rows-1, c, x); err != nil {
			return err
		}
	}
	return nil
}
