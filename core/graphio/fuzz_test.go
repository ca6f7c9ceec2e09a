package graphio_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
)

// fuzz checks that whatever a reader accepts is a simple graph with distinct
// names, which can be written and read back.
func fuzz(f *testing.F, format graphio.Format, extensions ...string) {
	for _, s := range slices.Concat(samples, faults) {
		if slices.ContainsFunc(extensions, func(e string) bool { return strings.HasSuffix(s.name, e) }) {
			f.Add([]byte(s.text))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := graphio.Read(bytes.NewReader(text), "", graphio.Options{Format: format})
		if err != nil || file.Graph.Order() > 1000 {
			return
		}
		g := file.Graph
		if _, err := graph.New(g.Order(), g.Edges(), g.Names()); err != nil || len(slices.Compact(slices.Sorted(slices.Values(g.Names())))) != g.Order() {
			t.Fatalf("the graph is not simple, or names repeat: %v", err)
		}
		if again, err := graphio.Read(strings.NewReader(write(g, graphio.GML)), "", graphio.Options{}); err != nil || spell(again.Graph) != spell(g) {
			t.Fatalf("%q came back as %v, %v", spell(g), again, err)
		}
	})
}

// FuzzEdgeList leaves the format to detection, which ends at an edge list.
func FuzzEdgeList(f *testing.F) {
	fuzz(f, "", ".txt", ".csv", ".tsv", ".konect", ".edgelist", ".bipartite", ".gz")
}

func FuzzAdjacency(f *testing.F)    { fuzz(f, graphio.Adjacency, "matrix.txt", "matrix.csv") }
func FuzzMatrixMarket(f *testing.F) { fuzz(f, graphio.MatrixMarket, ".mtx") }
func FuzzGML(f *testing.F)          { fuzz(f, graphio.GML, ".gml") }
func FuzzGraphML(f *testing.F)      { fuzz(f, graphio.GraphML, ".graphml") }
func FuzzPajek(f *testing.F)        { fuzz(f, graphio.Pajek, ".net") }
func FuzzMETIS(f *testing.F)        { fuzz(f, graphio.METIS, ".graph") }
func FuzzGraph6(f *testing.F)       { fuzz(f, graphio.Graph6, ".g6") }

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
