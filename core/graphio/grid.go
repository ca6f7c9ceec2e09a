package graphio

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"graphmcmc/core/graph"
)

// A grid collects a matrix as arcs from a row's index to a column's. Only at the
// end does it show whether the rows and the columns are the same vertices.
type grid struct {
	*builder
	rows, columns         int
	rowNames, columnNames []string // nil if there are none

	zeros, loops int // cells of 0, and others on the diagonal
	// The first cells without a number: enough of them to include one off the diagonal.
	gaps, blanks []gap
	blankCount   int
}

type gap struct {
	line, row, column int
	text              string
}

func (g *grid) set(row, column int, x float64) error {
	if x == 0 {
		g.zeros++
		return nil
	}
	if row == column {
		g.loops++
	}
	return g.add(int32(row), int32(column), x, true)
}

// lack records a cell that holds no number.
func (g *grid) lack(line, row, column int, text []byte) {
	list := &g.gaps
	if len(text) == 0 {
		list = &g.blanks
		g.blankCount++
	}
	if len(*list) <= g.columns {
		*list = append(*list, gap{line, row, column, string(text)})
	}
}

// How the rows of a matrix go with its columns.
type pairing uint8

const (
	inOrder  pairing = iota // row i is column i
	byName                  // a row is the column of its name, if there is one
	twoSides                // no row is a column
)

func (g *grid) finish() error {
	if g.rows == 0 || g.columns <= 0 {
		return errors.New("the matrix has no cells")
	}
	if err := g.checkMargins(); err != nil {
		return err
	}
	pairing, err := g.pairing()
	if err != nil {
		return err
	}
	rowVertex, columnVertex, err := g.addVertices(pairing)
	if err != nil {
		return err
	}
	for e := range g.arcs.all() {
		e.U, e.V = rowVertex[e.U], columnVertex[e.V]
	}
	if g.Format != NumPy {
		g.Format = Adjacency
		if pairing == twoSides {
			g.Format = Incidence
		}
	}
	if pairing == inOrder && g.options.Kind == "" && g.isTriangular() {
		g.Hints = append(g.Hints, "only one triangle is filled: pass --undirected if it stands for both")
	}
	return g.checkGaps(func(c gap) bool { return rowVertex[c.row] != columnVertex[c.column] })
}

// Spreadsheets put totals round a matrix, and Web of Life puts abundances and sampling effort.
var marginTitle = regexp.MustCompile(`^(?:(?:grand|row|column|col)?(?:totals?|sums?)|all|abundances?|(?:num|numbers?|frequency)of.+)$`)

func (g *grid) checkMargins() error {
	for _, names := range [][]string{g.rowNames, g.columnNames} {
		for i, name := range names {
			// A gene or a disease may be called ALL, and then sorts first.
			atMargin := i == len(names)-1 || i == 0 && word(name) != "all"
			if atMargin && len(names) > 2 && g.options.Format == "" && is(marginTitle, []byte(name)) {
				return fmt.Errorf("the row or column %s seems to hold totals or abundances: remove it, or pass --format adjacency or incidence if it is a vertex", quote(name))
			}
		}
	}
	return nil
}

func (g *grid) pairing() (pairing, error) {
	want, square := g.options.Kind, g.rows == g.columns
	isID := func(name string) bool { return isNatural([]byte(name)) }
	numbered := every(g.rowNames, isID) && every(g.columnNames, isID)
	asSides := option{"--bipartite", "takes the rows and the columns as two sides"}
	switch {
	case want == Bipartite || g.options.Format == Incidence:
		return twoSides, nil
	case areOwnNames(g.rowNames) && areOwnNames(g.columnNames), numbered && (areOwnNames(g.rowNames) || areOwnNames(g.columnNames)):
		return g.pairingByNames(asSides)
	case square && want == "" && g.options.Format != Adjacency && 0 < g.loops && g.loops < g.rows && !g.isSymmetric():
		return 0, ask("the matrix is square, but it is not symmetric, its diagonal is partly filled, and no names show what its rows are",
			option{"--directed", "takes each row as the arcs from one vertex"}, asSides)
	case square:
		return inOrder, nil
	}
	shape := fmt.Sprintf("the matrix is not square: it has %d rows and %d columns", g.rows, g.columns)
	switch {
	case want == Directed || g.options.Format == Adjacency:
		return 0, errors.New(shape)
	case g.rows == g.columns+1 && (g.rowNames == nil || g.columnNames == nil), g.rows == g.columns-1 && g.rowNames == nil, g.isSymmetric():
		return 0, ask(shape+". Mend it, if a row is lost or one is a header", asSides, option{"--header yes", "takes the first row as names"})
	}
	return twoSides, nil
}

// areOwnNames reports whether there are names, and no program made them up.
func areOwnNames(names []string) bool { return names != nil && !isCounter(names) }

func (g *grid) pairingByNames(asSides option) (pairing, error) {
	square := g.rows == g.columns
	oneSet := g.options.Kind != "" || g.options.Format == Adjacency
	columns, exact, shared := nameSet{}, setOf(g.columnNames), ""
	for _, name := range g.columnNames {
		columns[folded(name)] = true
	}
	for _, name := range slices.Backward(g.rowNames) {
		if columns[folded(name)] {
			shared = name
		}
	}
	alike := func(reduce func(string) string) bool {
		return slices.EqualFunc(g.rowNames, g.columnNames, func(a, b string) bool { return reduce(a) == reduce(b) })
	}
	asOne := []option{asSides, {"--directed", "takes them as one set of vertices"}, {"--undirected", "does too, and ignores directions"}}
	switch {
	case square && distinct(g.rowNames) && every(g.rowNames, func(name string) bool { return exact[name] }):
		if slices.Equal(g.rowNames, g.columnNames) {
			return inOrder, nil
		}
		return byName, nil
	case shared != "" && (alike(unmangled) || alike(folded) && (oneSet || len(shared) > 1)): // Rows a, b and columns A, B may be sides.
		return inOrder, nil
	case shared != "" && oneSet:
		return byName, nil
	case shared != "":
		return 0, ask(fmt.Sprintf("the %d rows and the %d columns do not have the same names, but %s is among both", g.rows, g.columns, quote(shared)), asOne...)
	case square && g.rows > 2 && (g.loops == 0 || g.loops == g.rows) && g.isSymmetric() && !oneSet:
		return 0, ask("the rows and the columns have other names, but the matrix is symmetric", asOne...)
	case square && (g.options.Kind == Directed || g.options.Format == Adjacency || oneSet && g.isSymmetric()):
		return inOrder, nil
	case g.options.Kind == Directed:
		return byName, nil
	}
	return twoSides, nil
}

var addedX = regexp.MustCompile(`^X\d`)

// unmangled undoes what R does to a column's name: a dot for each sign, and X before a digit.
func unmangled(name string) string {
	if addedX.MatchString(name) {
		name = name[1:]
	}
	return cmp.Or(alphanumerics(name), name)
}

func folded(name string) string { return strings.ToLower(unmangled(name)) }

// isSymmetric looks at the greatest square in the corner. It wants enough edges
// there for symmetry to be no accident, unless that square is the whole matrix.
func (g *grid) isSymmetric() bool {
	n := min(g.rows, g.columns)
	inside := slices.DeleteFunc(g.arcs.ends(), func(e graph.Edge) bool { return int(max(e.U, e.V)) >= n })
	simple, dropped, err := graph.Simplify(n, inside, nil)
	if err != nil || dropped.Opposites != len(simple.Edges()) {
		return false
	}
	if g.rows == g.columns {
		return g.arcs.isBalanced()
	}
	return dropped.Opposites > 3 && int64(dropped.Opposites) < int64(n)*int64(n-1)/2
}

func (g *grid) isTriangular() bool {
	above, below := func(e graph.Edge) bool { return e.U < e.V }, func(e graph.Edge) bool { return e.U > e.V }
	return g.arcs.has(above) != g.arcs.has(below)
}

// addVertices returns the vertex of each row and of each column.
func (g *grid) addVertices(p pairing) (rowVertex, columnVertex []int32, err error) {
	g.sidedNames = p == twoSides
	if p == inOrder {
		names := g.rowNames
		if names == nil || areOwnNames(g.columnNames) && !areOwnNames(names) {
			names = g.columnNames
		}
		rowVertex, err = g.addSide(names, g.rows, rowSide)
		return rowVertex, rowVertex, err
	}
	if p == byName && (!distinct(g.rowNames) || !distinct(g.columnNames)) {
		return nil, nil, errors.New("rows and columns cannot be matched by name, since some name is used twice")
	}
	if rowVertex, err = g.addSide(g.rowNames, g.rows, rowSide); err == nil {
		columnVertex, err = g.addSide(g.columnNames, g.columns, columnSide)
	}
	return rowVertex, columnVertex, err
}

// addSide numbers the vertices from 0 unless each has a name of its own.
func (g *grid) addSide(names []string, n int, side byte) (vertices []int32, err error) {
	seen := nameSet{}
	for _, name := range names {
		if seen[name] {
			g.notef("vertices go by their numbers, because the name %s is used twice", quote(name))
			names = nil
			break
		}
		seen[name] = true
	}
	vertices = make([]int32, n)
	for i := 0; i < n && err == nil; i++ {
		name := strconv.Itoa(i)
		if names != nil {
			name = names[i]
		}
		vertices[i], err = g.end([]byte(name), side)
	}
	return vertices, err
}

// checkGaps refuses a cell without a number, unless it is on the diagonal. Blanks
// are zeros only in a matrix that has many of them and spells out no zero.
func (g *grid) checkGaps(offDiagonal func(gap) bool) error {
	gaps := g.gaps
	if blankZeros := g.zeros == 0 && 10*int64(g.blankCount) >= int64(g.rows)*int64(g.columns); !blankZeros {
		gaps = slices.Concat(gaps, g.blanks)
	} else if slices.ContainsFunc(g.blanks, offDiagonal) {
		g.noteCount(g.blankCount, "blank cell", "blank cells", "taken as 0")
	}
	i := slices.IndexFunc(gaps, offDiagonal)
	if i < 0 {
		g.noteCount(len(gaps), "cell of the diagonal", "cells of the diagonal", "without a number dropped")
		return nil
	}
	place := func(names []string, i int) string {
		if names == nil {
			return strconv.Itoa(i + 1)
		}
		return quote(names[i])
	}
	c := gaps[i]
	err := fmt.Errorf("the cell in row %s and column %s is %s, and not a number: write 0 for no edge, and 1 or a weight for an edge", place(g.rowNames, c.row), place(g.columnNames, c.column), quote(c.text))
	if c.line > 0 {
		return &lineError{c.line, err}
	}
	return err
}
