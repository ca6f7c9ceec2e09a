package graphio

import "slices"

// pairs returns the columns that could be the ends: those that the titles name,
// or else the first two, and any that the names in them speak for.
func (l listLayout) pairs() []pair {
	named := endPairs(l.titles)
	columns := l.possibleEnds()
	first := pair{from: l.from, to: l.to}
	switch {
	case len(named) > 1:
		return named
	case len(named) == 1:
		first = named[0]
	case len(columns) > 1:
		first = pair{from: columns[0], to: columns[1]}
	}
	sure := len(named) == 1 && !first.isSeries(l.titles) || l.declaresList()
	if l.rowNamesCouldBeEnds(first) {
		return []pair{first, {from: 0, to: 1}}
	}
	rival, ok := l.rival(first, columns)
	switch overlap, other := l.overlap(first), l.overlap(rival); {
	case !ok:
	case sure:
		// In "gene,target,source" the source is a database.
		if overlap == 0 && other > someOverlap && rival.touches(first) && !l.isNumeric(rival.from) {
			return []pair{first, rival}
		}
	case other > someOverlap && other > 3*overlap && (l.shared(rival) > 2 || l.shared(rival) == 2 && overlap == 0 && rival.touches(first)),
		l.isRowCounter(first.from) && rival.from != first.from && other >= overlap && other > 0,
		!l.supports(first, columns):
		return []pair{first, rival}
	}
	return []pair{first}
}

func (p pair) touches(q pair) bool {
	return p.from == q.from || p.from == q.to || p.to == q.from || p.to == q.to
}

func (l listLayout) isNumeric(c int) bool { return most(present(column(l.data(), c)), isCell) }

func (l listLayout) isRowCounter(c int) bool {
	return len(l.data()) > 2 && isCounter(column(l.data(), c))
}

// possibleEnds returns the columns that are not row names, and that no title
// marks as something else.
func (l listLayout) possibleEnds() []int {
	used := l.used()
	columns := slices.DeleteFunc(slices.Clone(used), func(c int) bool {
		values, title := column(l.data(), c), l.title(c)
		rowNames := c == used[0] && is(indexTitle, title) && (areIDs(values) || len(title) == 0 && distinct(values))
		return every(values, isEmpty) || l.titles != nil && (rowNames || is(weightTitle, title) || is(asideTitle, title))
	})
	if len(columns) < 2 {
		return used
	}
	return columns
}

// rowNamesCouldBeEnds reports whether what passes for row names is as likely the
// first end of a weighted edge, whose header says "id" or forgets the weight.
func (l listLayout) rowNamesCouldBeEnds(ends pair) bool {
	if l.width != 3 || ends.from != 1 || ends.to != 2 || l.header != yes || l.data()[0].isQuoted(0) || !l.isNumeric(2) {
		return false
	}
	if l.hasShortHeader(l.top) && !isCounter(column(l.data(), 0)) {
		return true
	}
	stated := l.hasBlankCorner(l.top) || len(endPairs(l.titles)) > 0 && !l.hasShortHeader(l.top) || is(asideTitle, l.title(0))
	return !stated && l.overlap(pair{from: 0, to: 1}) > max(l.overlap(ends), treeOverlap)
}

const (
	someOverlap = 0.24 // The two ends of a graph's edges mostly share more of their names than this.
	treeOverlap = 0.45 // So do the vertices of a tree, in order, and their parents.
)

// overlap returns the part of two columns' names that are in both: Jaccard's index.
func (l listLayout) overlap(p pair) float64 {
	either := setOf(present(slices.Concat(column(l.data(), p.from), column(l.data(), p.to))))
	return float64(l.shared(p)) / float64(max(len(either), 1))
}

func (l listLayout) shared(p pair) (n int) {
	to := setOf(column(l.data(), p.to))
	for name := range setOf(present(column(l.data(), p.from))) {
		if to[name] {
			n++
		}
	}
	return n
}

// rival returns the other pair of columns with the greatest overlap, if there is one.
func (l listLayout) rival(first pair, columns []int) (best pair, ok bool) {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return slices.ContainsFunc(column(l.data(), c), isMeasurement) })
	greatest := -1.0
	for i, from := range columns {
		for _, to := range columns[i+1:] {
			p := pair{from: from, to: to}
			// Numbers further apart are a vertex and a weight, which share values by chance.
			if from == min(first.from, first.to) && to == max(first.from, first.to) || to > from+1 && l.isNumeric(from+1) && l.isNumeric(to) {
				continue
			}
			if overlap := l.overlap(p); overlap > greatest {
				best, greatest = p, overlap
			}
		}
	}
	return best, greatest >= 0
}

// supports reports whether the first two columns stand out from the others. If
// those hold words too, the two must share names, and must not be the halves of
// names that a space has cut.
func (l listLayout) supports(first pair, columns []int) bool {
	others := slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return c == first.from || c == first.to })
	if l.isNumeric(first.from) && l.isNumeric(first.to) {
		return true
	}
	if every(others, l.isNumeric) {
		const manyValues = 6 // With more, or with a row to a name, it may be a matrix with a column of notes.
		return len(others) == 1 || l.overlap(first) > 0 || len(others) <= manyValues && !distinct(column(l.data(), first.from))
	}
	rival, _ := l.rival(first, columns)
	return l.overlap(first) > 0 && (l.overlap(first) >= l.overlap(rival) || !rival.touches(first)) && (l.separator != spaces || l.titles != nil)
}
