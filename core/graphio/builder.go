package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"graphmcmc/core/graph"
	"graphmcmc/core/memory"
)

// A builder collects what a parser finds. Vertices come either by name, through
// vertex, or by number, with their count set through declare.
type builder struct {
	File
	edges, arcs []graph.Edge
	names       []string
	block       strings.Builder
	byName      map[string]int32
	byValue     []int32 // for names that are plain numbers: the vertex plus 1
	declared    int
	firstName   int // what the first of the declared vertices is called
	labels      map[int32]string
	weighted    bool
}

func (b *builder) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
}

// add records an edge, or an arc if the file says that it has a direction.
func (b *builder) add(u, v int32, directed bool) error {
	list := &b.edges
	if directed {
		list = &b.arcs
	}
	if n := len(*list); n == cap(*list) {
		if n >= graph.MaxEdges {
			return fmt.Errorf("there are more edges than the limit of %d", graph.MaxEdges)
		}
		if err := memory.Check("reading more edges", 24*float64(n)); err != nil {
			return err
		}
		*list = doubled(*list)
	}
	*list = append(*list, graph.Edge{U: u, V: v})
	return nil
}

// doubled makes room in a full slice. Append alone would copy a large one five times over.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// keep copies a name into a block that it shares with others, to spare an allocation for each.
func (b *builder) keep(name []byte) string {
	if b.block.Len()+len(name) > b.block.Cap() {
		b.block = strings.Builder{}
		b.block.Grow(max(len(name), min(64*len(b.names), 1<<16)))
	}
	b.block.Write(name)
	return b.block.String()[b.block.Len()-len(name):]
}

// vertex returns the vertex of this name, which it adds if it is new. Most large
// files name vertices by small numbers, and those are found by a table.
func (b *builder) vertex(name []byte) (int32, error) {
	value, plain := natural(name)
	plain = plain && (name[0] != '0' || len(name) == 1)
	if plain && value < len(b.byValue) && b.byValue[value] != 0 {
		return b.byValue[value] - 1, nil
	}
	v, known := b.byName[string(name)]
	if !known {
		if err := checkName(name); err != nil {
			return 0, err
		}
		if len(b.names) == graph.MaxVertices {
			return 0, fmt.Errorf("there are more vertices than the limit of %d", graph.MaxVertices)
		}
		v = int32(len(b.names))
		b.names = append(doubled(b.names), b.keep(name))
	}
	switch {
	case plain && value < 1<<22+16*len(b.names):
		if value >= len(b.byValue) {
			b.byValue = append(b.byValue, make([]int32, value+1-len(b.byValue))...)
		}
		b.byValue[value] = v + 1
	case b.byName == nil:
		b.byName = map[string]int32{b.names[v]: v}
	case !known:
		b.byName[b.names[v]] = v
	}
	return v, nil
}

// join adds an edge between two named vertices.
func (b *builder) join(from, to []byte, directed bool) error {
	u, errU := b.vertex(from)
	v, errV := b.vertex(to)
	if errU != nil {
		return errU
	} else if errV != nil {
		return errV
	}
	return b.add(u, v, directed)
}

func checkName(name []byte) error {
	switch {
	case len(name) == 0:
		return errors.New("a vertex has no name")
	case len(name) > maxName:
		return fmt.Errorf("the name %s is longer than the limit of %d bytes", quote(name), maxName)
	case !utf8.Valid(name) || slices.Contains(name, 0):
		return fmt.Errorf("the name %s is not UTF-8 text: save the file as UTF-8", quote(name))
	}
	return nil
}

// declare says that there are n vertices, called first, first+1, and so on.
// Nothing is allocated for them until the file has borne the number out.
func (b *builder) declare(n, first int) { b.declared, b.firstName = n, first }

// label offers a name for a vertex in place of its number or id.
func (b *builder) label(v int32, label []byte) error {
	if len(label) == 0 {
		return nil
	}
	if b.labels == nil {
		b.labels = map[int32]string{}
	}
	b.labels[v] = string(label)
	return checkName(label)
}

func (b *builder) checkDeclared(n int) error {
	if ends := 2 * (len(b.edges) + len(b.arcs)); n > maxUnlisted+ends+len(b.labels) {
		return fmt.Errorf("the file declares %d vertices but has only %d edges: the limit is %d vertices that it never mentions", n, ends/2, maxUnlisted)
	}
	return nil
}

// settleNames uses the labels only if every vertex then has a name of its own.
func (b *builder) settleNames() error {
	if err := b.checkDeclared(b.declared); err != nil {
		return err
	}
	for v := range b.declared {
		b.names = append(b.names, strconv.Itoa(b.firstName+v))
	}
	if len(b.labels) == 0 {
		return nil
	}
	labelled, seen := slices.Clone(b.names), map[string]bool{}
	for v := range labelled {
		if label, ok := b.labels[int32(v)]; ok {
			labelled[v] = label
		}
		if seen[labelled[v]] {
			b.notef("vertices go by their ids, because the label %s is used twice", quote([]byte(labelled[v])))
			return nil
		}
		seen[labelled[v]] = true
	}
	b.names = labelled
	return nil
}

func (b *builder) finish() (*File, error) {
	if err := b.settleNames(); err != nil {
		return nil, err
	}
	if len(b.names) == 0 {
		return nil, errors.New("the file holds no vertices")
	}
	var total graph.Dropped
	simplify := func(edges []graph.Edge) (err error) {
		var dropped graph.Dropped
		b.Graph, dropped, err = graph.Simplify(len(b.names), edges, b.names)
		total = graph.Dropped{Loops: total.Loops + dropped.Loops, Repeats: total.Repeats + dropped.Repeats, Opposites: total.Opposites + dropped.Opposites}
		return err
	}
	if len(b.arcs) > 0 {
		if err := simplify(b.arcs); err != nil {
			return nil, err
		}
		b.Directed = total.Opposites != len(b.Graph.Edges())
		if len(b.edges) > 0 {
			b.edges = append(b.edges, b.Graph.Edges()...)
		}
	}
	if len(b.edges) > 0 || b.Graph == nil {
		if err := simplify(b.edges); err != nil {
			return nil, err
		}
	}
	b.noteChanges(total)
	file := b.File // a copy, so that the builder's tables can be freed
	return &file, nil
}

func (b *builder) noteChanges(dropped graph.Dropped) {
	for _, change := range []struct {
		made bool
		note string
	}{
		{dropped.Loops > 0, count(dropped.Loops, "loop", "loops") + " dropped"},
		{dropped.Repeats > 0, count(dropped.Repeats, "repeated edge", "repeated edges") + " merged"},
		{dropped.Opposites > 0, count(dropped.Opposites, "opposite edge", "opposite edges") + " merged"},
		{b.weighted, "weights and other values ignored"},
		{b.Directed, "directions ignored"},
		{b.Bipartite, "the two kinds of vertex treated alike"},
	} {
		if change.made {
			b.Notes = append(b.Notes, change.note)
		}
	}
}
