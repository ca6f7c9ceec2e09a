package graphio

import (
	"encoding/xml"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"graphmcmc/core/graph"
)

// A Writer writes graphs on one set of vertices, in one format. It escapes each
// name once, when it is made, and goroutines may share it.
type Writer struct {
	format         Format
	n              int
	named          bool
	labels         labels
	preamble       []byte
	open, mid, end string // round and between the ends of an edge
	closing        string
}

// NewWriter returns a writer for graphs on n vertices. With nil names, vertices
// are named by their numbers. It refuses what the format cannot hold faithfully.
func NewWriter(format Format, n int, names []string) (*Writer, error) {
	if err := checkFormat(format, "write", writable); err != nil {
		return nil, err
	}
	if format == Graph6 && n > maxGraph6Vertices {
		return nil, fmt.Errorf("graph6 takes a bit for every pair of vertices, and is limited to %d of them: choose another format", maxGraph6Vertices)
	}
	w := &Writer{format: format, n: n, named: names != nil, labels: newLabels(n), mid: "\t", end: "\n"}
	switch format {
	case GraphML:
		w.preamble = []byte(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n" +
			`<key id="name" for="node" attr.name="name" attr.type="string"/>` + "\n" + `<graph edgedefault="undirected">` + "\n")
		w.open, w.mid, w.end, w.closing = `<edge source="`, `" target="`, "\"/>\n", "</graph>\n</graphml>\n"
	case GML:
		w.preamble = []byte("graph [\n  directed 0\n")
		w.open, w.mid, w.end, w.closing = "  edge [ source ", " target ", " ]\n", "]\n"
	case MatrixMarket:
		w.mid = " "
	}
	var text []byte
	for v := range n {
		var err error
		if names != nil {
			text, err = w.addVertex(text[:0], v, names[v])
		} else {
			text, err = w.addVertex(text[:0], v, strconv.Itoa(v))
		}
		if err != nil {
			return nil, err
		}
		w.labels.set(v, text)
	}
	return w, nil
}

// addVertex lists a vertex in the preamble, if the format does that, and appends its label to text.
func (w *Writer) addVertex(text []byte, v int, name string) ([]byte, error) {
	switch w.format {
	case EdgeList:
		text = AppendField(text, name)
	case MatrixMarket:
		text = strconv.AppendInt(text, int64(v+1), 10)
	case GML:
		text = strconv.AppendInt(text, int64(v), 10)
		w.preamble = fmt.Appendf(w.preamble, "  node [ id %d label \"%s\" ]\n", v, escapeGML(name))
	case GraphML:
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(name)) // A Builder never fails.
		if bad := string(utf8.RuneError); strings.Count(escaped.String(), bad) != strings.Count(name, bad) {
			return nil, fmt.Errorf("XML cannot hold a character in the name %s: choose another format", quote(name))
		}
		text = append(text, escaped.String()...)
		// igraph takes names from the data, and NetworkX from the id.
		w.preamble = fmt.Appendf(w.preamble, "<node id=\"%s\"><data key=\"name\">%[1]s</data></node>\n", escaped.String())
	}
	return text, nil
}

// escapeGML keeps to ASCII, as the format requires.
func escapeGML(name string) string {
	var b strings.Builder
	for _, r := range name {
		switch {
		case r == '&':
			b.WriteString("&amp;")
		case r == '"':
			b.WriteString("&quot;")
		case r < ' ' || r > '~':
			fmt.Fprintf(&b, "&#%d;", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// AppendField appends a name as a field of a tab-separated table. It is put in
// double quotes, as in CSV, only if it would not otherwise be read back as it is.
func AppendField(dst []byte, name string) []byte {
	if _, digits := natural(name); digits || name != "" && name == strings.TrimSpace(name) && !strings.ContainsAny(name, "\t\r\n\"") &&
		!strings.ContainsAny(name[:1], "#%{") && !strings.HasSuffix(name, "}") && !strings.HasPrefix(name, "// ") && !isMissing(name) {
		return append(dst, name...)
	}
	return append(append(append(dst, '"'), strings.ReplaceAll(name, `"`, `""`)...), '"')
}

// Omission says what a reader of the format would miss in a graph with these valid
// degrees, or in a graph of any degrees if they are nil. It is empty if nothing.
func (w *Writer) Omission(degrees graph.Degrees) string {
	isolated := degrees.Histogram()[0]
	const cause = "an edge list cannot hold isolated vertices, so it leaves out %s: --graphs graphml with --out keeps every vertex"
	switch {
	case w.format != EdgeList:
	case degrees == nil:
		return fmt.Sprintf(cause, "any that there are")
	case isolated > 0:
		return fmt.Sprintf(cause, fmt.Sprintf("%d of the %d", isolated, w.n))
	}
	return ""
}

// Write writes a graph of m edges. It may range over them more than once.
func (w *Writer) Write(out io.Writer, m int, edges iter.Seq[graph.Edge]) error {
	preamble := w.preamble
	switch w.format {
	case Graph6:
		_, err := out.Write(encodeGraph6(w.n, edges))
		return err
	case EdgeList:
		if w.named {
			edges = touchingFirst(w.n, edges)
		}
	case MatrixMarket:
		preamble = fmt.Appendf(nil, "%%%%MatrixMarket matrix coordinate pattern symmetric\n%d %d %d\n", w.n, w.n, m)
	}
	if _, err := out.Write(preamble); err != nil {
		return err
	}
	return w.WriteEdges(out, "", m, edges)
}

// touchingFirst sees that the first edge touches another, if any does. Two words
// that never come again could not be told from a header.
func touchingFirst(n int, edges iter.Seq[graph.Edge]) iter.Seq[graph.Edge] {
	var top []int32
	for e := range edges {
		if top == nil {
			top = []int32{e.U, e.V}
		} else if slices.Contains(top, e.U) || slices.Contains(top, e.V) {
			return edges
		}
	}
	seen := make([]bool, n)
	for first := range edges {
		if seen[first.U] || seen[first.V] {
			return func(yield func(graph.Edge) bool) {
				if yield(first) {
					edges(func(e graph.Edge) bool { return e == first || yield(e) })
				}
			}
		}
		seen[first.U], seen[first.V] = true, true
	}
	return edges
}

// WriteEdges writes what follows a file's list of vertices, with a prefix on each edge's line.
func (w *Writer) WriteEdges(out io.Writer, prefix string, m int, edges iter.Seq[graph.Edge]) error {
	const flushAt = 1 << 16
	buffer, open := make([]byte, 0, min(32*m, 2*flushAt)+256), prefix+w.open
	// The labels of a batch are fetched before any is used, so that their cache misses overlap.
	batch, slots := make([]graph.Edge, 0, min(m+1, 128)), make([][2]slot, min(m+1, 128))
	format := func() {
		for i, e := range batch {
			slots[i] = [2]slot{w.labels.slot(e.U), w.labels.slot(e.V)}
		}
		text := buffer
		for _, ends := range slots[:len(batch)] {
			text = w.labels.append(appendShort(text, open), ends[0])
			text = appendShort(w.labels.append(appendShort(text, w.mid), ends[1]), w.end)
		}
		buffer, batch = text, batch[:0]
	}
	lower := w.format == MatrixMarket
	for e := range edges {
		if lower && e.U < e.V { // A symmetric matrix is stored by its lower triangle.
			e.U, e.V = e.V, e.U
		}
		batch = append(batch, e)
		if len(batch) < cap(batch) {
			continue
		}
		format()
		if len(buffer) >= flushAt {
			if _, err := out.Write(buffer); err != nil {
				return err
			}
			buffer = buffer[:0]
		}
	}
	format()
	_, err := out.Write(append(buffer, w.closing...))
	return err
}

// appendShort spares a call of memmove for the empty and one-byte texts of an edge list.
func appendShort(dst []byte, text string) []byte {
	switch len(text) {
	case 0:
		return dst
	case 1:
		return append(dst, text[0])
	}
	return append(dst, text...)
}
