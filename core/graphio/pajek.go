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
	section   string
	firstMode int // of a two-mode network; otherwise 0
	cells     int64
	sized     bool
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
		case p.section == "skip" || !p.sized:
		default:
			if fields, err = l.words(fields); err == nil {
				err = p.edgeLine(fields)
			}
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
		name = "skip"
	case "network", "description":
		if name == "network" && p.sized {
			return p.errorf("the file holds a second network: give one at a time")
		}
		name = "skip"
	case "vertices":
		if p.sized && p.section == "skip" {
			return nil // It sizes a partition or a vector.
		}
		sizes, err := p.sizes(fields[1:min(len(fields), 3)])
		if err != nil || len(sizes) == 0 || p.sized || len(sizes) == 2 && sizes[1] > sizes[0] {
			return cmp.Or(err, p.errorf("expected one *Vertices line, with the number of vertices"))
		}
		p.declare(sizes[0], 1)
		if p.sized, p.Bipartite = true, len(sizes) == 2 && sizes[1] > 0 && sizes[1] < sizes[0]; p.Bipartite {
			p.firstMode = sizes[1]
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
	end := fieldEnd(p.text, spaces)
	v, err := p.index(p.text[:end], p.declared)
	if err != nil {
		return err
	}
	label := bytes.TrimSpace(p.text[end:])
	if rest, quoted := bytes.CutPrefix(label, []byte(`"`)); quoted {
		end = bytes.Index(rest, []byte(`" `))
		if end < 0 {
			end = bytes.LastIndexByte(rest, '"')
		}
		if end < 0 {
			return p.errorf("%w", errOpenQuote)
		}
		label = rest[:end]
	} else {
		label = label[:fieldEnd(label, spaces)]
	}
	if err := p.label(v, label); err != nil {
		return p.errorf("%w", err)
	}
	return nil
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
	if !list {
		p.weighted = p.weighted || len(fields) > 2
		fields = fields[:2]
	}
	u, err := p.index(fields[0], p.declared)
	for _, field := range fields[1:] {
		v, errV := p.index(bytes.TrimPrefix(field, []byte("-")), p.declared)
		if err = cmp.Or(err, errV); err == nil {
			err = p.add(u, v, strings.HasPrefix(p.section, "arcs") && !p.Bipartite)
		}
	}
	return err
}

func (p *pajekReader) matrixShape() (rows, columns int64) {
	return int64(cmp.Or(p.firstMode, p.declared)), int64(p.declared - p.firstMode)
}

// matrixLine counts cells and not lines, since long rows may be wrapped.
func (p *pajekReader) matrixLine(fields [][]byte) error {
	rows, columns := p.matrixShape()
	if p.cells == rows*columns || p.cells%columns+int64(len(fields)) > columns {
		return p.errorf("this goes past the %d rows of %d cells that the matrix has", rows, columns)
	}
	if err := p.addCells(int32(p.cells/columns), int32(p.cells%columns)+int32(p.firstMode), fields); err != nil {
		return p.errorf("%w", err)
	}
	p.cells += int64(len(fields))
	return nil
}

func (p *pajekReader) endMatrix() error {
	if rows, columns := p.matrixShape(); p.section == "matrix" && p.cells != rows*columns {
		return p.errorf("the matrix ends after %d of its %d cells", p.cells, rows*columns)
	}
	return nil
}
