package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An option is one reading of a file, with the flags that choose it.
type option struct{ flags, result string }

// ask returns the error for a file that leaves a question open.
func ask(question string, options ...option) error {
	width := 0
	for _, o := range options {
		width = max(width, len(o.flags))
	}
	text := question + ". Choose with a flag:"
	for _, o := range options {
		text += fmt.Sprintf("\n  %-*s  %s", width, o.flags, o.result)
	}
	return errors.New(text)
}

// quoteAll shows the first few fields.
func quoteAll(fields [][]byte) string {
	const shown = 5
	var parts []string
	for _, field := range fields[:min(len(fields), shown)] {
		parts = append(parts, quote(field))
	}
	if len(fields) > shown {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

// askHeader is the question about a first row that could be titles or data.
func askHeader(r row) error {
	return &lineError{r.line, ask(quote(r.text)+" could be a header or data",
		option{"--header yes", "takes it as the columns' names"}, option{"--header no", "takes it as the first row of data"})}
}

func (t *table) askReading(lists []listLayout, others []option) error {
	var options []option
	for _, l := range lists {
		if len(others) == 0 || t.isRegular() || every(l.data(), l.hasEnds) {
			options = append(options, l.option())
		}
	}
	options = slices.Concat(options, others)
	line, question := t.body()[0].line, "the table that starts here can be read in more than one way"
	if r := t.misfit(); r != nil {
		line, question = r.line, t.widthFault(r).Error()
	}
	return errorAt(line, "%w\nThe separator was taken to be a %s. Pass --separator if it is not, and put any name that holds it in double quotes.",
		ask(question, options...), separatorName(t.separator))
}

func (t *table) widthFault(r *row) error {
	if r.err != nil {
		return r.err
	}
	return fmt.Errorf("%s has %s, and most rows have %d", quote(r.text), count(r.extent(), "column", "columns"), t.width)
}

func askSeparator(tables []*table) error {
	var options []option
	for _, t := range tables {
		options = append(options, option{"--separator " + separatorName(t.separator), "gives " + quoteAll(t.last().fields)})
	}
	return &lineError{tables[0].last().line, ask(fmt.Sprintf("rows like this can be split in %d ways", len(tables)), options...)}
}

func (l listLayout) option() option {
	r := l.data()[0]
	result := "an edge list that starts " + spellEdge(r.at(l.from), r.at(l.to), false)
	if l.titles != nil {
		result += fmt.Sprintf(", under %s and %s", quote(l.title(l.from)), quote(l.title(l.to)))
	}
	return option{l.columnsFlag(), result}
}

func (m matrixLayout) option() option {
	row := m.block(m.data()[:1], m.firstCell())
	if m.isSquare(len(m.data()), m.firstCell()) && !areNames(column(m.data(), m.corner)) {
		return option{"--format adjacency", "a square matrix whose first row is " + quoteAll(row)}
	}
	return option{"--format incidence", "a matrix of rows by columns, whose first row is " + quoteAll(row)}
}

func (t *table) neighboursOption() option {
	r := t.rows[0]
	if i := slices.IndexFunc(t.rows, func(r row) bool { return r.extent() > 1 }); i >= 0 {
		r = t.rows[i]
	}
	return option{"--format adjlist", "an adjacency list that joins " + quote(r.fields[0]) + " to " + quoteAll(r.fields[1:max(r.extent(), 1)])}
}
