package graphio

import "slices"

// findTop sets top to the header or the first row of data, below any titles.
func (t *table) findTop() {
	limit := min(titleRows, len(t.rows)-1)
	for i := 0; i <= limit && !t.isEdgeAbove(i); i++ {
		if t.namesEnds(i) {
			t.top = i
			return
		}
	}
	top, prose := 0, false
	for ; top < limit && t.isTitle(top); top++ {
		prose = prose || len(present(t.rows[top].fields)) > 1
	}
	// Several words could be a row of another length, unless what follows is unlike them.
	if !prose || t.isHeaderPromised() || isNumber(t.rows[top].at(0)) || t.hasShortHeader(top) || t.hasBlankCorner(top) || t.hasWordsAboveNumbers(top) {
		t.top = top
	}
}

func (t *table) isHeaderPromised() bool { return t.options.Header != nil && *t.options.Header }

// isEdgeAbove reports whether the row before this one is plainly data, so that
// this one cannot be the header.
func (t *table) isEdgeAbove(i int) bool {
	if i == 0 || !t.fits(t.rows[i-1]) || t.width < 2 {
		return false
	}
	ends := t.rows[i-1].fields[:2]
	return every(ends, isNumber) || slices.ContainsFunc(ends, func(name []byte) bool { return isWord(name) && t.recurs(name, i) })
}

// recurs reports whether a name is in the first two columns, from a row on.
func (t *table) recurs(name []byte, from int) bool {
	return slices.ContainsFunc(t.rows[from:], func(r row) bool { return string(r.at(0)) == string(name) || string(r.at(1)) == string(name) })
}

// isTitle reports whether a row is a lone field, or words that do not fit the table.
func (t *table) isTitle(i int) bool {
	r := t.rows[i]
	filled := slices.DeleteFunc(slices.Clone(r.fields), isEmpty)
	if len(filled) == 1 {
		return len(r.fields) == 1 && isNumber(filled[0]) || r.extent() > 2 || !t.recurs(filled[0], i+1)
	}
	return !t.fits(r) && isWord(filled[0]) && !t.hasShortHeader(i) && !t.hasBlankCorner(i)
}

// hasShortHeader reports whether a row is a header as R's write.table makes it,
// with no title above the column of row names.
func (t *table) hasShortHeader(i int) bool {
	titles, below := t.rows[i], t.rows[i+1:]
	names := column(below, 0)
	if len(titles.fields) != t.width-1 || t.width < 3 || len(below) == 0 || !distinct(names) {
		return false
	}
	cells := below[0].fields[1:]
	numeric := !slices.ContainsFunc(cells, isWord)
	switch {
	case below[0].isQuoted(0) && !t.hasWordsAboveNumbers(i+1):
		// Otherwise these are two names and a weight that has no title.
		return numeric || areIDs(names) || !isNumber(below[0].at(2)) && t.namesEnds(i)
	case t.isHeaderPromised() && numeric && t.width > 3:
		return true
	case isCounter(titles.fields) && isCounter(names) && len(names) > 2 && isZero(titles.fields[0]): // as from pandas
		return true
	case !slices.ContainsFunc(titles.fields, isWord): // Other numbers title only a matrix, whose cells are not all ids.
		return t.width > 3 && areIDs(titles.fields) && !every(below, func(r row) bool { return areIDs(r.fields) }) && (areIDs(names) || areNames(names))
	}
	return isCounter(names) || areIDs(names) && t.namesEnds(i) || areNames(names) && numeric
}

// hasBlankCorner reports whether a row starts with an empty field above a column of names.
func (t *table) hasBlankCorner(i int) bool {
	r, below := t.rows[i], t.rows[i+1:]
	corner := slices.IndexFunc(r.fields, func(f []byte) bool { return len(f) > 0 }) - 1
	return corner >= 0 && r.extent() > corner+2 && len(below) > 0 && !slices.ContainsFunc(column(below, corner), isEmpty)
}

func (t *table) hasWordsAboveNumbers(i int) bool {
	for c, title := range t.rows[i].judged() {
		if isWord(title) && areNumbers(column(t.rows[i+1:], c)) {
			return true
		}
	}
	return false
}

// namesEnds reports whether a row is a header beyond doubt: it has the titles
// that the user gave, or titles for both ends that no vertices would have.
func (t *table) namesEnds(i int) bool {
	r := t.rows[i]
	if t.options.Header != nil && !*t.options.Header {
		return false
	}
	if byTitle(t.options.Columns) {
		_, err := findColumns(t.options.Columns, r.fields)
		return err == nil
	}
	if t.separator == spaces && (len(r.fields) > t.width+1 || len(r.fields) < t.width-1) {
		return false // Prose has "from" and "to" in it too.
	}
	if i > 0 && slices.ContainsFunc(r.fields, func(f []byte) bool { return isNumber(f) && !isZero(f) }) {
		return false // It is an edge with its weight.
	}
	pairs := endPairs(r.fields)
	return len(pairs) > 0 && (pairs[0].plain || !t.resemblesData(i, pairs[0].from, pairs[0].to))
}
