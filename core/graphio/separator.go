package graphio

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

var separators = []struct {
	name string
	char byte
}{{"tab", '\t'}, {"comma", ','}, {"semicolon", ';'}, {"bar", '|'}, {"space", spaces}}

// separatorNamed returns 0 for an unknown name.
func separatorNamed(name string) byte {
	for _, s := range separators {
		if s.name == name {
			return s.char
		}
	}
	return 0
}

func separatorName(char byte) string {
	for _, s := range separators {
		if s.char == char {
			return s.name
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
	for _, s := range separators {
		occurs := slices.ContainsFunc(h.ahead, func(line []byte) bool { return bytes.IndexByte(line, s.char) >= 0 })
		if s.char == h.separator || h.separator == 0 && (occurs || s.char == spaces) {
			tables = append(tables, newTable(h, s.char))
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

// prefer keeps the items that pass a test, unless none does.
func prefer[T any](items []T, test func(T) bool) []T {
	if !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// chooseSeparator returns the one table that accounts for the head. Each test
// counts only if some table passes it. Their tops must have been found.
func chooseSeparator(tables []*table, extension string) (*table, error) {
	all := tables
	regular := func(t *table) bool { return t.misfit() == nil }
	tables = prefer(tables, func(t *table) bool { return !t.cutsFields(all) })
	tables = prefer(tables, func(t *table) bool { return t.separator != spaces || len(all) == 1 || t.plainBySpaces(all) })
	// Names hardly ever hold tabs, so they separate, unless they only align.
	tables = prefer(tables, func(t *table) bool { return t.separator == '\t' && regular(t) && !t.mixesBlanks() })
	tables = prefer(tables, func(t *table) bool { return t.namesEnds(t.top) })
	if slices.ContainsFunc(tables, func(t *table) bool { return t.separator == spaces && t.holdsSeparators(all) }) {
		// "a b,c" and "a b" are regular by spaces, but may be commas and a missing end.
		tables = prefer(tables, func(t *table) bool { return t.separator != spaces || regular(t) })
	} else {
		tables = prefer(tables, regular)
		tables = prefer(tables, func(t *table) bool { return t.separator == spaces && regular(t) && most(t.rows, hasTab) })
	}
	top := slices.MinFunc(tables, func(a, b *table) int { return a.rows[a.top].line - b.rows[b.top].line })
	tables = prefer(tables, func(t *table) bool { return t.rows[t.top].line == top.rows[top.top].line })
	if !slices.ContainsFunc(tables, regular) {
		return tables[0], nil // Reading it finds the line at fault.
	}
	return settleSeparator(tables, extension)
}

// settleSeparator goes by the extension, and then asks.
func settleSeparator(tables []*table, extension string) (*table, error) {
	if extension == ".csv" && !slices.ContainsFunc(tables, func(t *table) bool { return t.explainsCommas() }) {
		tables = prefer(tables, func(t *table) bool { return t.separator == ',' || t.separator == ';' })
	}
	if len(tables) == 1 {
		return tables[0], nil
	}
	var options []option
	for _, t := range tables {
		options = append(options, option{"--separator " + separatorName(t.separator), "gives " + quoteAll(t.rows[len(t.rows)-1].fields)})
	}
	last := tables[0].rows[len(tables[0].rows)-1]
	return nil, &lineError{last.line, ask(fmt.Sprintf("rows like this can be split in %d ways", len(tables)), options...)}
}

func hasTab(r row) bool { return bytes.IndexByte(r.text, '\t') >= 0 }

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

// cutsFields reports whether the separator is plainly part of another's fields,
// as in quotes or as a decimal comma among semicolons, or of its separator, as in "a, b".
func (t *table) cutsFields(all []*table) bool {
	return slices.ContainsFunc(all, func(other *table) bool {
		if other != t && other.onlyQuotes(t.separator) {
			return true
		}
		if t.separator == ',' {
			return other.explainsCommas() && (other.separator != spaces || t.misfit() != nil)
		}
		return t.separator == spaces && other != t && t.anyField(func(_ int, field []byte) bool {
			return len(field) > 0 && (field[0] == other.separator || field[len(field)-1] == other.separator)
		})
	})
}

// onlyQuotes reports whether a character is in quoted fields, and in no others.
func (t *table) onlyQuotes(char byte) bool {
	has := func(field []byte) bool { return bytes.IndexByte(field, char) >= 0 }
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.quoted != 0 && slices.ContainsFunc(r.fields, has) }) &&
		!t.anyField(func(_ int, field []byte) bool { return has(field) })
}

// explainsCommas reports whether there are commas, and all are decimal marks.
func (t *table) explainsCommas() bool {
	comma := func(_ int, field []byte) bool { return bytes.IndexByte(field, ',') >= 0 }
	return t.width > 1 && t.anyField(comma) && (t.separator != spaces || t.width > 2) &&
		!t.anyField(func(c int, field []byte) bool { return comma(c, field) && !isNumber(field) })
}

// plainBySpaces reports whether spaces could be the separator even though there
// is another candidate. Names hold spaces so often that this takes two names and
// then only numbers, in every row.
func (t *table) plainBySpaces(all []*table) bool {
	data := t.body()[min(1, len(t.body())-1):]
	return t.namesEnds(t.top) || t.explainsCommas() ||
		t.misfit() == nil && every(data, func(r row) bool { return !slices.ContainsFunc(r.fields[min(2, len(r.fields)):], isWord) }) ||
		!slices.ContainsFunc(all, func(other *table) bool {
			return other != t && most(data, func(r row) bool { return bytes.IndexByte(r.text, other.separator) >= 0 })
		})
}

// holdsSeparators reports whether another candidate's separator is inside the first two fields.
func (t *table) holdsSeparators(all []*table) bool {
	return t.anyField(func(c int, field []byte) bool {
		return c < 2 && !isNumber(field) && slices.ContainsFunc(all, func(other *table) bool { return other != t && bytes.IndexByte(field, other.separator) >= 0 })
	})
}

// mixesBlanks reports whether rows are like "1 2\t5", where a space separates too.
func (t *table) mixesBlanks() bool {
	return most(t.body(), func(r row) bool {
		words := bytes.Fields(r.at(0))
		return len(words) > 1 && every(words, isNumber) && isNumber(r.at(1))
	})
}
