package graphio

import (
	"bytes"
	"cmp"
	"errors"
)

// readNeighbours reads rows of a vertex and its neighbours. In SIF the type of
// the edges comes between them.
func readNeighbours(l *lines, b *builder, extension string) error {
	tables, err := readHead(l, b.options).candidates()
	if err != nil {
		return err
	}
	tables = prefer(keepingFieldsWhole(tables), func(t *table) bool { return t.separator == '\t' })
	t, err := settleSeparator(tables, extension)
	if err != nil {
		return err
	}
	first := 0
	named := endPairs(t.rows[0].fields)
	if *cmp.Or(b.options.Header, new(len(named) > 0 && named[0].plain && named[0].from == 0 && t.rows[0].extent() <= 3)) {
		first = 1
		b.notef("line %d taken as a header", t.rows[0].line)
	}
	if first == len(t.rows) {
		return errorAt(t.rows[0].line, "there is a header but no vertices")
	}
	b.sidedNames, b.kindUnstated = b.options.Kind == Bipartite, b.options.Kind == ""
	if err := t.each(first, nil, b.addNeighbours); err != nil {
		return err
	}
	return t.account(b, first)
}

func (b *builder) addNeighbours(r *row) error {
	if err := checkEnd(r, 0); err != nil {
		return err
	}
	if r.attributes != nil {
		return errors.New("NetworkX's multiline adjacency list is not read: save the graph with write_edgelist")
	}
	name, start := r.fields[0], 1
	if b.Format == SIF {
		start = 2
		if r.extent() == 2 {
			return errors.New("a row of SIF is a vertex alone, or a vertex, a type of edge and its neighbours, and this one has two fields")
		}
	} else if len(name) > 1 && !r.isQuoted(0) {
		name = bytes.TrimSuffix(name, []byte(":")) // as in "1: 2 3"
	}
	u, err := b.end(name, rowSide)
	for c := start; c < len(r.fields) && err == nil; c++ {
		if len(r.fields[c]) == 0 {
			continue
		}
		var v int32
		if err = checkEnd(r, c); err == nil {
			v, err = b.end(r.fields[c], columnSide)
		}
		if err == nil {
			err = b.add(u, v, noWeight, b.options.Kind == Directed)
		}
	}
	return err
}
