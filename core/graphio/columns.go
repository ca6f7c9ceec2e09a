package graphio

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// columns says where an edge list keeps what.
type columns struct {
	first    int      // the first row of data, in the table's head
	header   [][]byte // nil if there is none
	guessed  bool     // the header is known only by being words above numbers
	from, to int
	kind     int // Gephi's column of "Directed" or "Undirected", or -1
	width    int
}

const vertexWords = `(?:node|vertex|id|name|user|actor|author|protein|gene|interactor|person|label)`

var (
	fromWord = regexp.MustCompile(`^` + vertexWords + `*(?:source|src|from|start|head|origin|sender|ego|u)` + vertexWords + `*$|^` + vertexWords + `+[1aiu]$|^v1$`)
	toWord   = regexp.MustCompile(`^` + vertexWords + `*(?:target|tgt|trg|dst|dest|destination|to|end|tail|receiver|recipient|alter|v)` + vertexWords + `*$|^` + vertexWords + `+[2bjv]$|^v2$`)
	// These could as well be the names of two vertices.
	weakWord  = regexp.MustCompile(`^(?:u|v|start|end|head|tail|.*[12]|` + vertexWords + `+[abijuv])$`)
	indexWord = regexp.MustCompile(`^(?:|id|index|row|edge|edgeid|unnamed0|no)$`)
)

// word reduces a column's name to its lower-case letters and digits.
func word(field []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, string(field))
}

func findWord(fields [][]byte, matches func(string) bool) int {
	return slices.IndexFunc(fields, func(f []byte) bool { return len(f) < 100 && matches(word(f)) })
}

// namedEnds finds the two ends by the usual words. A plain "source" wins over,
// say, a "start" that holds a date.
func namedEnds(fields [][]byte) (from, to int, weak, ok bool) {
	find := func(pattern *regexp.Regexp) (int, bool) {
		if i := findWord(fields, func(w string) bool { return pattern.MatchString(w) && !weakWord.MatchString(w) }); i >= 0 {
			return i, false
		}
		return findWord(fields, pattern.MatchString), true
	}
	from, weakFrom := find(fromWord)
	to, weakTo := find(toWord)
	return from, to, weakFrom && weakTo, from >= 0 && to >= 0
}

// findColumns works out the header and the ends from the head of a table.
func findColumns(t *table, header *bool) columns {
	rows := t.head
	c := columns{from: 0, to: 1, kind: -1}
	at, named := -1, false
	if header == nil || *header {
		at, named = namedHeader(t, header != nil)
	}
	if !named {
		for at = 0; at < min(titleRows, len(rows)-1) && isTitle(rows, at); {
			at++
		}
		unnamedIndex := len(rows[at].fields) > 2 && len(rows[at].fields[0]) == 0
		c.guessed = header == nil && !unnamedIndex && wordsAboveNumbers(rows[at:])
		if header != nil && !*header || header == nil && !c.guessed && !unnamedIndex {
			c.first, c.width = at, len(rows[at].fields)
			return c
		}
	}
	c.first, c.header = at+1, rows[at].fields
	// R writes no name above its column of row names.
	if data := rows[c.first:]; len(data) > 0 && named && rowNumbers(data, len(c.header)+1) {
		c.header = slices.Insert(slices.Clone(c.header), 0, nil)
	}
	c.width = len(c.header)
	c.kind = findWord(c.header, func(w string) bool { return w == "type" })
	if from, to, weak, ok := namedEnds(c.header); ok && named {
		c.from, c.to, c.guessed = from, to, weak && header == nil
	} else if c.width > 2 && indexWord.MatchString(word(c.header[0])) {
		c.from, c.to = 1, 2
	}
	return c
}

// namedHeader returns the row that names both ends. Words that could be vertices
// count only at the top, and not above names like them, such as node3 and node4.
func namedHeader(t *table, promised bool) (at int, ok bool) {
	for at, r := range t.head[:min(len(t.head), titleRows+1)] {
		from, _, weak, ok := namedEnds(r.fields)
		title := len(r.fields) > 2 && t.separator == spaces && isTitle(t.head, at)
		if ok && !title && (!weak || promised || !resemblesData(r.fields[from], t.head[at+1:])) {
			return at, true
		}
		if !isTitle(t.head, at) && at+1 < len(t.head) && !wordsAboveNumbers(t.head[at+1:]) && weakOrData(t.head[at+1]) {
			break
		}
	}
	return 0, false
}

func weakOrData(r row) bool {
	_, _, weak, ok := namedEnds(r.fields)
	return len(r.fields) > 1 && (!ok || weak) && isNumber(r.fields[0]) || ok && weak
}

func resemblesData(name []byte, rows []row) bool {
	stem := func(name []byte) []byte { return bytes.TrimRight(name[:max(len(name)-1, 0)], "0123456789") }
	return slices.ContainsFunc(rows, func(r row) bool {
		return !isNumber(r.fields[0]) && bytes.Equal(stem(r.fields[0]), stem(name))
	})
}

// isTitle reports whether a row near the top is prose: a lone field, or words
// that are not as many as the columns of numbers at the end of the head.
func isTitle(rows []row, at int) bool {
	fields, last := rows[at].fields, rows[len(rows)-1].fields
	if len(fields) == 1 {
		return true
	}
	return len(fields) != len(last) && len(fields[0]) > 0 && !isNumber(fields[0]) && len(last) > 1 && isNumber(last[0]) && isNumber(last[1])
}

// wordsAboveNumbers reports whether the first row has no number in it, and some
// column holds only numbers below it.
func wordsAboveNumbers(rows []row) bool {
	if len(rows) < 2 || slices.ContainsFunc(rows[0].fields, isNumber) {
		return false
	}
	for column := range rows[0].fields {
		if !slices.ContainsFunc(rows[1:], func(r row) bool { return column >= len(r.fields) || !isNumber(r.fields[column]) }) {
			return true
		}
	}
	return false
}

// rowNumbers reports whether the rows have this width and start with rising numbers.
func rowNumbers(rows []row, width int) bool {
	previous := 0
	for _, r := range rows {
		n, ok := natural(r.fields[0])
		if !ok || n <= previous || len(r.fields) != width || r.text[0] != '"' && n != previous+1 {
			return false
		}
		previous = n
	}
	return true
}
