package graphio

import (
	"bytes"
	"errors"
	"slices"
)

var separators = map[string]byte{"tab": '\t', "comma": ',', "semicolon": ';', "bar": '|', "space": spaces}

// separatorName returns "" for a character that is no separator.
func separatorName(char byte) string {
	for name, c := range separators {
		if c == char {
			return name
		}
	}
	return ""
}

// candidates returns the head as split by each separator that splits at least
// half as many rows as the best does, or by the one that was stated.
func (h head) candidates() ([]*table, error) {
	var tables []*table
	best := 0.0
	splits := func(t *table) float64 { return share(t.rows, func(r row) bool { return r.extent() > 1 }) }
	for _, char := range []byte("\t,;| ") {
		occurs := slices.ContainsFunc(h.ahead, func(line []byte) bool { return bytes.IndexByte(line, char) >= 0 })
		if char == h.separator || h.separator == 0 && (occurs || char == spaces) {
			tables = append(tables, newTable(h, char))
			best = max(best, splits(tables[len(tables)-1]))
		}
	}
	tables = slices.DeleteFunc(tables, func(t *table) bool { return len(t.rows) == 0 || 2*splits(t) < best })
	switch {
	case len(tables) == 0:
		return nil, errors.New("the file holds only comments and empty rows")
	case best == 0:
		return tables[:1], nil
	}
	for _, t := range tables {
		t.contested = len(tables) > 1
	}
	return tables, nil
}

// keepingFieldsWhole leaves out a separator that plainly cuts through fields:
// through quotes, through a decimal mark, or the space in "a, b".
func keepingFieldsWhole(tables []*table) []*table {
	tables = prefer(tables, func(t *table) bool {
		return every(t.body(), func(r row) bool { return r.err == nil }) && !t.anyField(func(_ int, field []byte) bool { return slices.Contains(field, '"') })
	})
	decimal := slices.ContainsFunc(tables, func(t *table) bool { return t.separator != spaces && t.hasDecimalCommas() })
	return prefer(tables, func(t *table) bool {
		if t.separator == spaces {
			return !t.anyField(func(_ int, field []byte) bool { return len(bytes.Trim(field, ",;|")) < len(field) })
		}
		return t.separator != ',' || !decimal
	})
}

// anyField reports whether a field below the titles that is not in quotes passes a test.
func (t *table) anyField(test func(column int, field []byte) bool) bool {
	for _, r := range t.body() {
		for c, field := range r.fields {
			if !r.isQuoted(c) && test(c, field) {
				return true
			}
		}
	}
	return false
}

// hasDecimalCommas reports whether there are commas, and all are decimal marks.
func (t *table) hasDecimalCommas() bool {
	comma := func(_ int, field []byte) bool { return bytes.IndexByte(field, ',') >= 0 }
	return t.width > 1 && t.anyField(comma) && (t.separator != spaces || t.width > 2) &&
		!t.anyField(func(c int, field []byte) bool { return comma(c, field) && !isNumber(field) })
}

// spacesCouldSeparate is for a table split by spaces. Names hold them so often
// that, against a separator which is in most rows, it takes a header, or two
// names and then only numbers in every row.
func (t *table) spacesCouldSeparate(others string) bool {
	data := t.body()[min(1, len(t.body())-1):]
	return t.namesEnds(t.top) || t.hasDecimalCommas() || !most(data, func(r row) bool { return bytes.ContainsAny(r.text, others) }) ||
		t.isRegular() && every(data, func(r row) bool { return !slices.ContainsFunc(r.fields[min(2, len(r.fields)):], isWord) })
}

// mixesBlanks reports whether rows are like "1 2\t5", where a space separates too.
func (t *table) mixesBlanks() bool {
	return most(t.body(), func(r row) bool {
		words := bytes.Fields(r.at(0))
		return len(words) > 1 && every(words, isNumber) && isNumber(r.at(1))
	})
}
