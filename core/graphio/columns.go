package graphio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A listLayout is one way to read a table as an edge list.
type listLayout struct {
	*table
	header   verdict  // of the top row; with maybe it is read as an edge, and judged at the end
	guessed  bool     // the header is known only by being unlike the rows below
	titles   [][]byte // by column, from the header or a comment; nil if there are none
	from, to int
	weight   int  // a column, or -1
	unsure   bool // the weights' title does not say that they are weights
}

func (l listLayout) firstRow() int {
	if l.header == yes {
		return l.top + 1
	}
	return l.top
}

func (l listLayout) data() []row { return l.rows[l.firstRow():] }

func (l listLayout) title(column int) []byte { return (&row{fields: l.titles}).at(column) }

func (l listLayout) hasEnds(r row) bool { return len(r.at(l.from)) > 0 && len(r.at(l.to)) > 0 }

func (l listLayout) isNumeric(c int) bool { return most(present(column(l.data(), c)), isCell) }

// countsUp reports whether a column rises at every row, as row numbers and times do.
func (l listLayout) countsUp(c int) bool {
	values := column(l.data(), c)
	return len(values) > 2 && areIDs(values) && areRising(values)
}

func (l listLayout) columnsFlag() string {
	if l.weight >= 0 {
		return fmt.Sprintf("--columns %d,%d,%d", l.from+1, l.to+1, l.weight+1)
	}
	return fmt.Sprintf("--columns %d,%d", l.from+1, l.to+1)
}

// listLayouts returns each way to read the table as an edge list. There is at least one.
func (t *table) listLayouts() ([]listLayout, error) {
	l := listLayout{table: t, weight: -1, from: 0, to: 1}
	if used := t.used(); len(used) > 1 {
		l.from, l.to = used[0], used[1]
	}
	spec := t.options.Columns
	if spec != nil && !byTitle(spec) {
		if err := l.choose(spec); err != nil {
			return nil, err
		}
	}
	l.findHeader()
	if len(l.data()) == 0 {
		return nil, errorAt(t.rows[t.top].line, "there is a header but no edges")
	}
	if spec != nil {
		err := l.choose(spec)
		return []listLayout{l}, err
	}
	var layouts []listLayout
	for _, p := range l.pairs() {
		l.from, l.to = p.from, p.to
		l.findWeight()
		layouts = append(layouts, l)
	}
	return layouts, nil
}

// choose takes the columns that the user gave.
func (l *listLayout) choose(spec []string) error {
	titles := l.titles
	if titles == nil {
		titles = l.body()[0].fields // to show in an error
	}
	columns, err := findColumns(spec, titles)
	if err == nil && byTitle(spec) && l.titles == nil {
		err = errors.New("--columns has titles in it, and there is no header")
	} else if err == nil && slices.Max(columns) >= max(l.width, len(titles)) {
		err = fmt.Errorf("--columns asks for column %d, and the table has %d", slices.Max(columns)+1, l.width)
	}
	if err != nil {
		return &lineError{l.body()[0].line, err}
	}
	l.from, l.to, l.weight = columns[0], columns[1], append(columns, -1)[2]
	return nil
}

func byTitle(spec []string) bool {
	return slices.ContainsFunc(spec, func(s string) bool { return !isNatural([]byte(s)) })
}

// findColumns returns the index of each column that is given by number or title.
func findColumns(spec []string, titles [][]byte) (columns []int, err error) {
	for _, name := range spec {
		c, numbered := natural(name)
		if !numbered {
			c = 1 + slices.IndexFunc(titles, func(title []byte) bool { return string(title) == name })
			c = cmp.Or(c, 1+slices.IndexFunc(titles, func(title []byte) bool { return strings.EqualFold(string(title), strings.TrimLeft(name, "#")) }))
		}
		switch {
		case c == 0 && numbered:
			return nil, fmt.Errorf("--columns counts from 1, and so has no column %s", name)
		case c == 0:
			return nil, fmt.Errorf("--columns asks for %s, and the columns are %s", quote(name), quoteAll(titles))
		case slices.Contains(columns, c-1):
			return nil, fmt.Errorf("--columns gives column %d twice", c)
		}
		columns = append(columns, c-1)
	}
	return columns, nil
}

// findWeight takes the column that is called a weight, or else the numbers after
// the ends if nothing says that they are something else.
func (l *listLayout) findWeight() {
	var numeric []int
	for c := range min(l.width, judgedColumns) {
		if c != l.from && c != l.to && (c > l.to || l.titles != nil) && l.isNumeric(c) &&
			!is(asideTitle, l.title(c)) && (c > l.to && len(l.title(c)) == 0 || !is(indexTitle, l.title(c))) {
			numeric = append(numeric, c)
		}
	}
	named := prefer(numeric, func(c int) bool { return is(weightTitle, l.title(c)) })
	named = prefer(named, func(c int) bool { return word(l.title(c)) == "weight" })
	l.weight, l.unsure = -1, false
	switch {
	case l.titles == nil && slices.Contains(numeric, l.to+1):
		l.weight = l.to + 1
	case l.titles == nil && l.width == 2 && !l.isRegular():
		l.weight = 2 // Some rows may have one.
	case l.titles != nil && len(named) == 1:
		l.weight = named[0]
		title := l.title(l.weight)
		l.unsure = isWord(title) && !is(weightTitle, title) && word(title) != "v3"
	}
}
