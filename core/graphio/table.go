package graphio

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
)

const (
	headRows   = 200 // a table's layout is judged from this many rows
	titleRows  = 10  // a header may have this many lines above it
	quotedRows = 100 // a quoted field may run over this many lines
)

// A row is a line of a table that is neither blank nor a comment.
type row struct {
	line   int
	text   []byte
	fields [][]byte // without empty ones at the end
}

// A table is delimited text, with its first rows read ahead.
type table struct {
	lines     *lines
	separator byte
	head      []row
	whole     bool     // whether head is all there is
	comments  [][]byte // those above the first row
	// A line like "#a b" is a comment, unless names turn out to look like that too.
	doubtful row
	scratch  [][]byte
	quick    *numbered // nil unless rows of two numbers are simply edges
}

// openTable keeps the blank lines and comments that it reads ahead, since until
// the separator is known they could be inside a quoted field.
func openTable(l *lines) (*table, error) {
	t := &table{lines: l}
	var read []row
	for len(t.head) < headRows && len(read) < headRows*quotedRows && !t.whole {
		switch t.whole = !l.next(); {
		case t.whole:
		case read == nil && t.skips(l.number, l.text):
			if text := bytes.TrimSpace(l.text); len(text) > 0 && len(t.comments) < headRows {
				t.comments = append(t.comments, bytes.Clone(text))
			}
		case read == nil && len(l.text) == 5 && bytes.HasPrefix(l.text, []byte("sep=")):
			t.separator = l.text[4] // Excel's way of saying it
		default:
			if read = append(read, row{line: l.number, text: bytes.Clone(l.text)}); !isFiller(l.text) {
				t.head = append(t.head, read[len(read)-1])
			}
		}
	}
	if t.separator == 0 {
		t.separator = t.chooseSeparator()
	}
	t.head = nil
	for i := 0; i < len(read); i++ {
		r := read[i]
		if t.skips(r.line, r.text) {
			continue
		}
		err := t.parse(&r, nil, func() ([]byte, bool) {
			if i+1 < len(read) {
				i++
				return read[i].text, true
			}
			return t.continuation()
		})
		if err != nil {
			return nil, err
		}
		if len(r.fields) > 0 {
			t.head = append(t.head, r)
		}
	}
	return t, nil
}

// isFiller reports whether a line is blank or a comment.
func isFiller(line []byte) bool {
	text := bytes.TrimSpace(line)
	return len(text) == 0 || isMarker(text[0]) || bytes.HasPrefix(text, []byte("// "))
}

// skips is isFiller, and remembers the first comment that could be data.
func (t *table) skips(number int, line []byte) bool {
	if !isFiller(line) {
		return false
	}
	if text := bytes.TrimSpace(line); t.doubtful.text == nil && len(text) > 1 && isMarker(text[0]) && !isBlank(text[1]) && !isMarker(text[1]) {
		t.doubtful = row{line: number, text: bytes.Clone(text)}
	}
	return true
}

func (t *table) continuation() ([]byte, bool) {
	ok := t.lines.next()
	return t.lines.text, ok
}

// attributes matches the dictionary that NetworkX puts after an edge.
var attributes = regexp.MustCompile(`[ \t,;]\{(?:['"].*)?\}\s*$`)

func withoutAttributes(text []byte) []byte {
	if trimmed := bytes.TrimRight(text, " \t"); bytes.HasSuffix(trimmed, []byte("}")) {
		if at := attributes.FindIndex(text); at != nil {
			return text[:at[0]]
		}
	}
	return text
}

// chooseSeparator takes the first separator that splits nearly all the rows,
// unless they plainly start with two numbers with only white space between.
func (t *table) chooseSeparator() byte {
	most := func(separator byte, test func(fields [][]byte) bool) bool {
		passed := 0
		for _, r := range t.head {
			if fields, err := split(nil, withoutAttributes(r.text), separator); len(fields) >= 2 && test(fields) || errors.Is(err, errOpenQuote) {
				passed++
			}
		}
		return passed > 0 && (2*passed > len(t.head) || passed+titleRows >= len(t.head) && lastSplits(t.head, separator))
	}
	twoIntegers := func(fields [][]byte) bool {
		_, first := natural(fields[0])
		_, second := natural(fields[1])
		return first && second
	}
	if most(spaces, twoIntegers) && !most('\t', twoIntegers) {
		return spaces
	}
	for _, separator := range []byte("\t;|,") {
		if most(separator, func([][]byte) bool { return true }) {
			if separator == '\t' && t.mixesBlanks() {
				break
			}
			return separator
		}
	}
	return spaces
}

// lastSplits reports whether the separator is in every row from the first that has it.
func lastSplits(rows []row, separator byte) bool {
	has := func(r row) bool { return bytes.IndexByte(r.text, separator) >= 0 }
	first := slices.IndexFunc(rows, has)
	return separator != spaces && first >= 0 && first < len(rows)-1 &&
		!slices.ContainsFunc(rows[first:], func(r row) bool { return !has(r) })
}

// mixesBlanks reports whether tabs are used as mere white space: to indent, to
// align, or in turn with spaces.
func (t *table) mixesBlanks() bool {
	untidy := false
	for _, r := range t.head[min(1, len(t.head)-1):] {
		byTab, err := split(nil, r.text, '\t')
		if err != nil {
			return false // A quoted field runs over lines, so this is no hand-aligned table.
		}
		byBlank, _ := split(nil, r.text, spaces)
		filled := slices.DeleteFunc(slices.Clone(byTab), func(f []byte) bool { return len(f) == 0 })
		if len(filled) > 1 && len(filled) != len(byBlank) {
			return false // Some field holds a space.
		}
		untidy = untidy || len(byTab) < 2 || len(filled) > 1 && (len(byTab[0]) == 0 || len(byTab[1]) == 0)
	}
	return untidy
}

// parse fills in a row's fields, taking more lines while a quotation is open.
func (t *table) parse(r *row, dst [][]byte, more func() ([]byte, bool)) error {
	fields, err := split(dst, withoutAttributes(r.text), t.separator)
	for joined := 0; err != nil && errors.Is(err, errOpenQuote) && joined < quotedRows && len(r.text) < maxName; joined++ {
		r.text = append(bytes.Clone(r.text), '\n')
		text, ok := more()
		if !ok {
			break
		}
		r.text = append(r.text, text...)
		fields, err = split(dst, r.text, t.separator)
	}
	if err != nil {
		return &lineError{r.line, err}
	}
	for i := 2; t.separator == spaces && i < len(fields); i++ {
		if len(fields[i]) > 0 && isMarker(fields[i][0]) {
			fields = fields[:i] // a comment after the data
		}
	}
	for len(fields) > 0 && len(fields[len(fields)-1]) == 0 {
		fields = fields[:len(fields)-1]
	}
	r.fields = fields
	return nil
}

// each visits the rows, from the given one of the head to the end of the file.
// An error from visit is put down to the row's line.
func (t *table) each(first int, visit func(fields [][]byte) error) error {
	for _, r := range t.head[first:] {
		if err := visit(r.fields); err != nil {
			return &lineError{r.line, err}
		}
	}
	for more := t.continuation; t.lines.next(); {
		if t.quick != nil {
			taken, err := t.quick.take(t.lines.text)
			if !taken {
				err = t.quick.flush()
			}
			if err != nil {
				return t.lines.errorf("%w", err)
			} else if taken {
				continue
			}
		}
		r := row{line: t.lines.number, text: t.lines.text}
		if t.skips(r.line, r.text) {
			continue
		}
		if err := t.parse(&r, t.scratch[:0], more); err != nil {
			return err
		}
		if t.scratch = r.fields; len(r.fields) > 0 {
			if err := visit(r.fields); err != nil {
				return &lineError{r.line, err}
			}
		}
	}
	if t.quick != nil {
		return t.quick.flush()
	}
	return nil
}

// checkComments refuses a file in which a line skipped as a comment could as
// well be about a vertex, because other names start with the same character.
func (t *table) checkComments(names []string) error {
	for _, name := range names {
		if d := t.doubtful; d.text != nil && name[0] == d.text[0] {
			return errorAt(d.line, "%s could be a comment or data, as there is a vertex named %s: put such names in double quotes",
				quote(d.text), quote([]byte(name)))
		}
	}
	return nil
}

// readTable reads an edge list or an adjacency matrix.
func readTable(l *lines, b *builder, header *bool) error {
	t, err := openTable(l)
	if err != nil {
		return err
	}
	if len(t.head) == 0 {
		return errors.New("the file holds only comments")
	}
	if b.Format != EdgeList {
		if m, ok := findMatrix(t, b.Format == Adjacency, header); ok {
			b.Format = Adjacency
			return m.read(t, b)
		}
	}
	if b.Format == "" && binaryBlock(t) {
		return errorAt(t.head[0].line, "this looks like a matrix, but it is not square: name the format as edgelist if it is one")
	}
	b.Format = EdgeList
	return readEdgeList(t, b, header)
}
