package graphio

import (
	"bytes"
	"cmp"
	"strings"
)

// A pajekReader is part way through a Pajek network.
type pajekReader struct {
	*lines
	*builder
	section string
	cells   int64
	sized   bool
}

func readPajek(l *lines, b *builder) error {
	p := pajekReader{lines: l, builder: b}
	var fields [][]byte
	for l.nextContent() {
		var err error
		switch {
		case l.text[0] == '*':
			err = p.begin()
		case p.section == "vertices":
			err = p.vertexLine()
		case p.section == "skip" || p.section == "values" || !p.sized:
		default:
			fields = l.words(fields)
			err = p.edgeLine(fields)
		}
		if err != nil {
			return err
		}
	}
	return p.endMatrix()
}

func (p *pajekReader) begin() error {
	if err := p.endMatrix(); err != nil {
		return err
	}
	fields := bytes.Fields(p.text[1:])
	if len(fields) == 0 {
		return p.errorf("a section has no name")
	}
	name := strings.ToLower(string(fields[0]))
	switch name {
	case "partition", "vector", "permutation", "cluster", "hierarchy":
		name = "values"
	case "network", "description":
		if name == "network" && p.sized {
			return p.errorf("the file holds a second network: give one at a time")
		}
		name = "skip"
	case "vertices":
		if p.section == "values" { // It sizes a partition or a vector.
			p.section = "skip"
			return nil
		}
		sizes, err := p.sizes(fields[1:min(len(fields), 3)])
		if err != nil || len(sizes) == 0 || p.sized || len(sizes) == 2 && sizes[1] > sizes[0] {
			return cmp.Or(err, p.errorf("expected one *Vertices line, with the number of vertices"))
		}
		p.declare(sizes[0], 1)
		p.sized = true
		if len(sizes) == 2 && sizes[1] < sizes[0] {
			p.firstColumn = sizes[1]
		}
	case "edges", "arcs", "edgeslist", "arcslist", "matrix":
		if !p.sized {
			return p.errorf("*Vertices must come before the edges")
		}
	default:
		return p.errorf("unknown section %s", quote(p.text))
	}
	p.section, p.cells = name, 0
	return nil
}

// vertexLine reads a number and a label. Pajek has no escapes, and what follows
// the label is for drawing.
func (p *pajekReader) vertexLine() error {
	index := firstWord(p.text)
	v, err := p.index(index, p.declared)
	if err != nil {
		return err
	}
	label := bytes.TrimSpace(p.text[len(index):])
	if rest, quoted := bytes.CutPrefix(label, []byte(`"`)); quoted {
		end := bytes.Index(rest, []byte(`" `))
		if end < 0 {
			end = bytes.LastIndexByte(rest, '"')
		}
		if end < 0 {
			return p.errorf("%w", errOpenQuote)
		}
		label = rest[:end]
	} else {
		label = firstWord(label)
	}
	return atLine(p.number, p.label(v, label))
}

func firstWord(text []byte) []byte {
	if end := bytes.IndexAny(text, " \t"); end >= 0 {
		return text[:end]
	}
	return text
}

func (p *pajekReader) edgeLine(fields [][]byte) error {
	if p.section == "matrix" {
		return p.matrixLine(fields)
	}
	if len(fields) > 0 && bytes.HasSuffix(fields[0], []byte(":")) {
		fields = fields[1:] // the number of a relation
	}
	list := strings.HasSuffix(p.section, "list")
	if len(fields) == 0 || !list && len(fields) == 1 {
		return p.errorf("an edge needs two ends")
	}
	weight := noWeight
	if !list && len(fields) > 2 {
		weight, fields = weightOf(fields[2]), fields[:2]
	}
	u, err := p.index(fields[0], p.declared)
	for _, field := range fields[1:] {
		v, errV := p.index(bytes.TrimPrefix(field, []byte("-")), p.declared)
		if err = cmp.Or(err, errV); err == nil {
			err = p.add(u, v, weight, strings.HasPrefix(p.section, "arcs"))
		}
	}
	return err
}

func (p *pajekReader) matrixShape() (rows, columns int64) {
	return int64(cmp.Or(p.firstColumn, p.declared)), int64(p.declared - p.firstColumn)
}

// matrixLine counts cells and not lines, since long rows may be wrapped.
func (p *pajekReader) matrixLine(fields [][]byte) error {
	rows, columns := p.matrixShape()
	if p.cells == rows*columns || p.cells%columns+int64(len(fields)) > columns {
		return p.errorf("this goes past the %d rows of %d cells that the matrix has", rows, columns)
	}
	for _, field := range fields {
		u, v := int32(p.cells/columns), int32(p.cells%columns)+int32(p.firstColumn)
		p.cells++
		x, ok := cell(field)
		if !ok && u != v {
			return p.errorf("the cell %s is not a number", quote(field))
		}
		if ok && x != 0 {
			if err := p.add(u, v, x, true); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pajekReader) endMatrix() error {
	if rows, columns := p.matrixShape(); p.section == "matrix" && p.cells != rows*columns {
		return p.errorf("the matrix ends after %d of its %d cells", p.cells, rows*columns)
	}
	return nil
}
