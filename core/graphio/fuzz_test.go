package graphio_test

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
	"graphmcmc/internal/reference"
)

// fuzz starts from the files with these endings.
func fuzz(f *testing.F, o graphio.Options, extensions ...string) {
	for _, s := range slices.Concat(samples, faults, tables, questions) {
		if slices.ContainsFunc(extensions, func(e string) bool { return strings.HasSuffix(s.name, e) }) {
			f.Add([]byte(s.text))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) { check(t, text, o) })
}

// check asks that whatever a reader accepts is a simple graph with distinct
// names, which can be written and read back.
func check(t *testing.T, text []byte, o graphio.Options) {
	file, err := graphio.Read(bytes.NewReader(text), "", o)
	if err != nil || file.Graph.Order() > 1000 {
		return
	}
	g := file.Graph
	if _, err := graph.New(g.Order(), g.Edges(), g.Names()); err != nil || len(slices.Compact(slices.Sorted(slices.Values(g.Names())))) != g.Order() {
		t.Fatalf("the graph is not simple, or names repeat: %v", err)
	}
	if edges, weights := file.Edges(); len(edges) != cmp.Or(file.Arcs, len(g.Edges())) || file.Weighted && len(weights) != len(edges) {
		t.Fatalf("%d edges and %d weights for %s", len(edges), len(weights), file.Summary())
	}
	if again, err := graphio.Read(strings.NewReader(write(g, graphio.GML)), "", graphio.Options{}); err != nil || spell(again.Graph) != spell(g) {
		t.Fatalf("%q came back as %v, %v", spell(g), again, err)
	}
}

func as(format graphio.Format) graphio.Options { return graphio.Options{Format: format} }

// FuzzTable leaves the format to detection, which ends at a table.
func FuzzTable(f *testing.F) {
	fuzz(f, as(""), ".txt", ".csv", ".tsv", ".konect", ".edgelist", ".bipartite", ".gz")
}

// FuzzTableFlags sets the flags for a table from a seed.
func FuzzTableFlags(f *testing.F) {
	for i, s := range slices.Concat(tables, questions) {
		f.Add([]byte(s.text), uint64(i))
	}
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		r := reference.Random(seed)
		check(t, text, graphio.Options{
			Format: pick(r, "", "", graphio.EdgeList, graphio.Adjacency, graphio.Incidence, graphio.AdjacencyList, graphio.SIF),
			Kind:   pick(r, "", graphio.Undirected, graphio.Directed, graphio.Bipartite), Separator: pick(r, "", "", "comma", "space", "tab"),
			Header: pick(r, nil, new(true), new(false)), Comments: pick(r, nil, new(false)), Threshold: pick(r, nil, nil, new(2.0)),
			Columns: pick(r, nil, nil, nil, []string{"2", "1"}, []string{"2", "3", "4"}, []string{"source", "b"}),
		})
	})
}

func FuzzAdjacency(f *testing.F)    { fuzz(f, as(graphio.Adjacency), "matrix.txt", "matrix.csv") }
func FuzzMatrixMarket(f *testing.F) { fuzz(f, as(graphio.MatrixMarket), ".mtx") }
func FuzzGML(f *testing.F)          { fuzz(f, as(graphio.GML), ".gml") }
func FuzzGraphML(f *testing.F)      { fuzz(f, as(graphio.GraphML), ".graphml") }
func FuzzPajek(f *testing.F)        { fuzz(f, as(graphio.Pajek), ".net") }
func FuzzMETIS(f *testing.F)        { fuzz(f, as(graphio.METIS), ".graph") }
func FuzzGraph6(f *testing.F)       { fuzz(f, as(graphio.Graph6), ".g6") }

func FuzzNumPy(f *testing.F) {
	f.Add([]byte(npy("|u1", "False", "2, 2", "\x00\x01\x01\x00")))
	fuzz(f, as(graphio.NumPy))
}

func FuzzDegrees(f *testing.F) {
	for _, text := range []string{"2\n1\n1\n", "c(2, 1, 1)", "[1] 2 1 1", "name,degree\na,1\nb,1\n", "\"\",\"x\"\n\"1\",2\n"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		degrees, names, err := graphio.ReadDegrees(bytes.NewReader(text), "", graphio.Options{})
		if err == nil && (slices.Min(degrees) < 0 || names != nil && len(names) != len(degrees)) {
			t.Fatalf("got %v and %q", degrees, names)
		}
	})
}
