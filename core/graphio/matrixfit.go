package graphio

import (
	"bytes"
	"slices"
)

// A matrixTrial sets a table's reading as a matrix against its reading as an edge list.
type matrixTrial struct {
	matrixLayout
	columns int      // of cells
	cells   [][]byte // all those of the head
	ends    [][]byte // the first two columns of cells, which an edge list would take for vertices
	side    [][]byte // the first column of the table
	pairs   []pair   // of titles that name two ends
}

// fit says yes if the table is a matrix and no edge list, and maybe if it could be either.
func (m matrixLayout) fit() verdict {
	data, first := m.data(), m.firstCell()
	t := matrixTrial{
		matrixLayout: m, columns: m.width - first, cells: m.block(data, first), side: column(data, m.corner),
		ends: slices.Concat(column(data, first), column(data, first+1)), pairs: endPairs(m.body()[0].fields),
	}
	switch {
	case t.isFramed():
		return yes // Reading it finds any flaw, where an edge list would be nonsense.
	case !t.isNumeric() || t.columns < 2 && !t.isCornered():
		return no
	case m.namesEnds(m.top) && t.pairs[0].plain && !t.isBinary():
		// Far to the right, or beside row names, a source and a target may be vertices.
		if max(t.pairs[0].from, t.pairs[0].to) > first+3 || areNames(t.side) && t.columns > widestList {
			return maybe
		}
		return no
	case m.rowNames && areNames(t.side):
		return t.fitBesideWords()
	}
	return t.fitAmongNumbers()
}

// fitBesideWords is for a table that, as an edge list, would join words to numbers.
func (t matrixTrial) fitBesideWords() verdict {
	unique := distinct(t.side)
	switch {
	case t.isCornered() || t.columns > widestList:
		return yes
	case t.hasListTitles(), !unique && (t.columns < 3 || !t.isSparse()):
		return no
	case unique && (t.columns > 2 || areBits(t.cells) || slices.ContainsFunc(column(t.data(), t.firstCell()), isMeasurement)):
		return yes
	}
	return maybe
}

// fitAmongNumbers is for a table that, as an edge list, would join numbered vertices.
func (t matrixTrial) fitAmongNumbers() verdict {
	rows, titled, sparse := len(t.data()), t.hasListTitles(), t.isSparse()
	square := t.isSquare(rows, t.firstCell())
	switch {
	case t.columns < 3:
		return verdictOf(t.isCornered() && t.isBinary())
	case rows > 2 && areBits(t.ends), !titled && slices.ContainsFunc(t.ends, isMeasurement):
		return yes // The ends would not be vertices.
	case t.columns > 4*widestList, t.columns > widestList && (square || sparse):
		return yes
	case square && (t.isSymmetric() || t.columns > 3 && t.isHollow()):
		return yes
	case titled && t.columns <= widestList:
		return no
	case sparse && t.columns > 3 && t.rowNames && t.header == yes:
		return yes
	case t.hasCategories():
		return no
	case t.columns > 4, square && (t.columns > 3 || t.isHollow()), sparse && (t.columns > 3 || t.hasLoops()):
		return maybe
	}
	return no
}

// isCornered reports whether the header leaves the place above the row names empty.
func (t matrixTrial) isCornered() bool {
	return t.header != no && t.rowNames && (t.short || len(t.body()[0].at(t.corner)) == 0)
}

// isFramed reports whether the names on both sides show a matrix, whatever its cells hold.
func (t matrixTrial) isFramed() bool {
	titles := t.titles(t.firstCell())
	if t.header != no && t.rowNames && len(titles) > 1 && every(titles, isWord) && most(titles, setOf(t.side).has) {
		return t.isCornered() || t.isNumeric()
	}
	return t.isCornered() && areNames(t.side) && distinct(t.side) && t.columns > 2 && (len(t.pairs) == 0 || t.columns > 3 && t.isNumeric())
}

func (t matrixTrial) isNumeric() bool {
	numeric := func(field []byte) bool { return !isWord(field) }
	return most(column(t.data(), t.firstCell()), numeric) && most(t.ends, numeric) && most(t.cells, numeric) && slices.ContainsFunc(t.cells, isCell)
}

func (t matrixTrial) isBinary() bool { return len(t.data()) > 2 && areBits(t.cells) }

// isSparse reports whether there are more zeros than vertex numbers and weights
// would have. One column of zeros is only the edges of vertex 0 in a sorted list.
func (t matrixTrial) isSparse() bool {
	hasZeros := func(c int) bool { return share(column(t.data(), t.firstCell()+c), isZero) >= 0.1 }
	return share(t.cells, isZero) >= 0.25 && (t.columns > widestList || hasZeros(0) && hasZeros(1))
}

// hasListTitles reports whether the header has words like node1 and node2, or weight.
func (t matrixTrial) hasListTitles() bool {
	ends := len(t.pairs) > 0 && !t.pairs[0].plain && !t.pairs[0].isSeries(t.body()[0].fields)
	return t.header != no && (ends || findTitle(weightTitle, t.titles(t.firstCell()+1)) >= 0)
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
	for c := m.firstCell(); c < min(m.width, judgedColumns); c++ {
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
