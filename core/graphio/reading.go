package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A verdict is how well a reading fits a table.
type verdict uint8

const (
	no verdict = iota
	maybe
	yes
)

func verdictOf(sure bool) verdict {
	if sure {
		return yes
	}
	return no
}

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

// readTable reads an edge list or a matrix, if just one reading fits the head.
func readTable(l *lines, b *builder, extension string) error {
	tables, err := readHead(l, b.options).candidates()
	if err != nil {
		return err
	}
	for _, t := range tables {
		t.findTop()
	}
	t, err := chooseSeparator(tables, extension)
	if err != nil {
		return err
	}
	if b.Format == Adjacency || b.Format == Incidence {
		return t.matrixLayout().read(b)
	}
	open := b.Format == "" && b.options.Columns == nil && !t.declaresList()
	var others []option
	if open {
		switch m := t.matrixLayout(); m.fit() {
		case yes:
			return m.read(b)
		case maybe:
			others = append(others, m.option())
		}
		if t.fitsNeighbours() {
			others = append(others, t.neighboursOption())
		}
	}
	lists, err := t.listLayouts()
	if err != nil {
		return err
	}
	if len(lists)+len(others) > 1 {
		return t.askReading(lists, others)
	}
	b.Format = EdgeList
	return lists[0].read(b)
}

func (t *table) askReading(lists []listLayout, others []option) error {
	var options []option
	for _, l := range lists {
		if len(others) == 0 || t.misfit() == nil || every(l.data(), l.hasEnds) {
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
