package graphio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

var (
	declaresDirected  = regexp.MustCompile(`(?i)^#\s*directed\b|^%\s*asym\b`)
	declaresBipartite = regexp.MustCompile(`^%\s*bip\b`)
	konectKind        = regexp.MustCompile(`^%\s*(?:sym|asym|bip)\b`)
	konectSizes       = regexp.MustCompile(`^%\s*\d+\s+(\d+)\s+(\d+)$`)
)

// An edgeList reads the rows of a table as edges.
type edgeList struct {
	columns
	*builder
	separator byte
	directed  bool
	rows      int
}

func readEdgeList(t *table, b *builder, header *bool) error {
	e := edgeList{columns: findColumns(t, header), builder: b, separator: t.separator}
	e.directed = slices.ContainsFunc(t.comments, declaresDirected.Match)
	b.Bipartite = slices.ContainsFunc(t.comments, declaresBipartite.Match)
	data := t.head[e.first:]
	if len(data) == 0 {
		return errorAt(t.head[e.first-1].line, "there is a header but no edges")
	}
	if err := cmp.Or(e.checkDecimals(data), e.checkSecondHeader(data)); err != nil {
		return err
	}
	if e.width == 2 && e.from == 0 && e.to == 1 && !b.Bipartite && (e.header == nil || !isNumber(e.header[0])) {
		t.quick = &numbered{edgeList: &e}
	}
	if err := t.each(e.first, e.row); err != nil {
		return err
	}
	if err := e.settleHeader(t); err != nil {
		return err
	}
	if header == nil && e.header == nil && e.startsWithCounts(data[0].fields) {
		return errorAt(data[0].line, "%s could be an edge or the numbers of vertices and edges: say whether it is a header", quote(data[0].text))
	}
	return errors.Join(t.checkComments(b.names), e.addKONECTVertices(t.comments))
}

func (e *edgeList) row(fields [][]byte) error {
	if len(fields) == 1 && e.separator == '\t' {
		// Two numbers can only be an edge, even if spaces have crept in for the tab.
		if words := bytes.Fields(fields[0]); len(words) == 2 && isNumber(words[0]) && isNumber(words[1]) {
			fields = words
		}
	}
	if len(fields) <= max(e.from, e.to) || len(fields[e.from]) == 0 || len(fields[e.to]) == 0 {
		return fmt.Errorf("an edge needs two ends, in columns %d and %d, and this row is %s", e.from+1, e.to+1, quote(bytes.Join(fields, []byte{e.separator})))
	}
	from, to := fields[e.from], fields[e.to]
	if e.header != nil && !e.guessed && bytes.Equal(from, e.header[e.from]) && bytes.Equal(to, e.header[e.to]) {
		return nil // the header again, where files were joined
	}
	if len(fields) > 2 || e.width > 2 {
		if err := e.checkExtras(fields); err != nil {
			return err
		}
	}
	if e.Bipartite {
		// KONECT numbers each side from 1.
		from, to = append([]byte("L"), from...), append([]byte("R"), to...)
	}
	e.rows++
	return e.join(from, to, e.directed || e.kind >= 0 && e.kind < len(fields) && bytes.EqualFold(fields[e.kind], []byte("directed")))
}

// checkExtras refuses a row whose further fields could be more of the names, or
// more neighbours.
func (e *edgeList) checkExtras(fields [][]byte) error {
	e.weighted = e.weighted || len(fields) > 2+min(e.from, e.to, 1)
	optionalWeight := e.header == nil && len(fields) == 3 && isNumber(fields[2])
	switch {
	case e.header == nil && e.separator == spaces && len(fields) > 2 && !isNumber(fields[2]) && (!isNumber(fields[0]) || !isNumber(fields[1])):
		return errors.New("it is unclear where the two names end: put names with spaces in double quotes, separate columns by tabs, or add a header")
	case len(fields) > e.width && !optionalWeight && (e.header != nil || e.separator == spaces || !isNumber(fields[2])),
		len(fields) < e.width && e.width > 3 && e.header == nil && e.separator == spaces:
		return fmt.Errorf("this row has %d columns and the first has %d: put a name that holds the separator in double quotes, "+
			"and name the format if this is METIS; adjacency lists are not read", len(fields), e.width)
	}
	return nil
}

// checkDecimals catches a column of ids that a data frame has turned into
// decimals, which would make 2 and 2.0 two vertices.
func (e *edgeList) checkDecimals(data []row) error {
	decimal := func(column int) bool {
		return !slices.ContainsFunc(data, func(r row) bool {
			return column >= len(r.fields) || !bytes.HasSuffix(r.fields[column], []byte(".0")) || !isNumber(r.fields[column])
		})
	}
	if len(data) > 2 && decimal(e.from) != decimal(e.to) {
		return errorAt(data[0].line, "one end is always written as a decimal, like 2.0, and the other is not: write both columns alike")
	}
	return nil
}

// checkSecondHeader catches a row of units or notes between a header and numbered vertices.
func (e *edgeList) checkSecondHeader(data []row) error {
	words := func(r row) bool { return !slices.ContainsFunc(r.fields, isNumber) }
	unnumbered := func(r row) bool {
		return max(e.from, e.to) >= len(r.fields) || !isNumber(r.fields[e.from]) || !isNumber(r.fields[e.to])
	}
	if e.header != nil && len(data) > 2 && words(data[0]) && !slices.ContainsFunc(data[1:], unnumbered) {
		return errorAt(data[0].line, "%s could be an edge or a second header: remove it if it is a header, or move it down", quote(data[0].text))
	}
	return nil
}

// settleHeader takes back a guessed header if one of its words is a vertex too,
// and says what was decided.
func (e *edgeList) settleHeader(t *table) error {
	titles := e.first
	if e.header != nil {
		titles--
		from, to := e.header[e.from], e.header[min(e.to, e.width-1)]
		if e.guessed && (slices.Contains(e.names, string(from)) || slices.Contains(e.names, string(to))) {
			if err := e.join(from, to, e.directed); err != nil {
				return &lineError{t.head[titles].line, err}
			}
		} else {
			e.notef("line %d taken as a header, with ends %s and %s", t.head[titles].line, quote(from), quote(to))
		}
	}
	for _, title := range t.head[:titles] {
		e.notef("line %d, %s, skipped as a title", title.line, quote(title.text))
	}
	return nil
}

// startsWithCounts reports whether the first row could be "n m" for the rest.
func (e *edgeList) startsWithCounts(first [][]byte) bool {
	if len(first) < 2 {
		return false
	}
	n, okN := natural(first[0])
	m, okM := natural(first[1])
	// Both its numbers have been taken for vertices, and may be no others'.
	return okN && okM && m == e.rows-1 && m > 3 && n >= len(e.names)-2 && n <= 2*m+len(e.names)
}

// addKONECTVertices adds the isolated vertices that only KONECT's line of sizes tells of.
func (e *edgeList) addKONECTVertices(comments [][]byte) error {
	if len(comments) < 2 || !konectKind.Match(comments[0]) {
		return nil
	}
	sizes := konectSizes.FindSubmatch(comments[1])
	if sizes == nil {
		return nil
	}
	sides := []string{""}
	if e.Bipartite {
		sides = []string{"L", "R"}
	}
	for side, prefix := range sides {
		n, _ := natural(sizes[1+side])
		if err := e.checkDeclared(n); err != nil {
			return err
		}
		// Ids with gaps in them go past n, and then n counts only those listed.
		if !e.Bipartite && slices.ContainsFunc(e.names, func(name string) bool { v, _ := natural([]byte(name)); return v < 1 || v > n }) {
			return nil
		}
		for v := range n {
			if _, err := e.vertex(strconv.AppendInt([]byte(prefix), int64(v+1), 10)); err != nil {
				return err
			}
		}
	}
	return nil
}
