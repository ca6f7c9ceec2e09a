package graphio_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
	"graphmcmc/core/observe"
	"graphmcmc/internal/reference"
)

// spell lists a graph's edges by name, and then its isolated vertices.
func spell(g *graph.Graph) string {
	var edges, lone []string
	for _, e := range g.Edges() {
		u, v := g.Name(e.U), g.Name(e.V)
		edges = append(edges, min(u, v)+"~"+max(u, v))
	}
	for v, degree := range g.Degrees() {
		if degree == 0 {
			lone = append(lone, g.Name(int32(v)))
		}
	}
	slices.Sort(edges)
	slices.Sort(lone)
	return strings.Join(append(edges, lone...), "|")
}

// A sample is a file, the graph it holds, and a part of what the reader should say of it.
type sample struct{ name, text, want, note string }

const graphMLHead = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n"

var samples = []sample{
	{"plain.txt", "1 2\n2 3\n", "1~2|2~3", ""},
	{"messy.txt", "1 2\n2 1\n1 2\n3 3\n", "1~2|3", "1 loop dropped; 1 repeated edge merged; 1 opposite edge merged"},
	{"weights.tsv", "a\tb\t1\n", "a~b", "weights"},
	{"names.tsv", "Ann Lee\tJosé Ñ\nJosé Ñ\tZoë\n", "Ann Lee~José Ñ|José Ñ~Zoë", ""},
	{"zeros.txt", "007 7\n7 07\n", "007~7|07~7", ""},
	{"snap.txt", "# Directed graph: x.txt\n# FromNodeId\tToNodeId\n1\t2\n2\t1\n", "1~2", "opposite"},
	{"snap-directed.txt", "# Directed graph: x.txt\n1\t2\n2\t3\n", "1~2|2~3", ", directed"},
	{"stray-space.txt", strings.Repeat("1\t2\n", 1100) + "2 3\n", "1~2|2~3", ""},
	{"long.txt", strings.Repeat("1 2\n", 1700) + "02 0\n3 1234567890\n# c\n0 3\n", "0~02|0~3|1234567890~3|1~2", "1699 repeated"},
	{"out.konect", "% sym unweighted\n% 2 4 4\n1 2\n2 3\n", "1~2|2~3|4", ""},
	{"out.bipartite", "% bip unweighted\n1 1\n2 1\n", "L1~R1|L2~R1", ", bipartite"},
	{"gephi.csv", "Source,Target,Type,Id,Weight\na,b,Undirected,0,1.5\nb,c,Undirected,1,2\n", "a~b|b~c", "line 1 taken as a header"},
	{"gephi-directed.csv", "Source,Target,Type\na,b,Directed\n", "a~b", ", directed"},
	{"ends-last.csv", "weight,to,from\n5,a,b\n6,c,b\n", "a~b|b~c", `ends "from" and "to"`},
	{"pandas.csv", ",source,target\n0,a,b\n1,b,c\n", "a~b|b~c", "header"},
	{"r.csv", "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", "a~b|b~c", "header"},
	{"r.txt", "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "a~b|b~c", "header"},
	{"networkx.edgelist", "a b {}\nb c {'weight': 2, 'x': 'y z'}\n", "a~b|b~c", ""},
	{"semicolons.csv", "from;to;w\na;b;1,5\nb;c;2,5\n", "a~b|b~c", "header"},
	{"title.csv", "Friends in the club, 2020\n\nsource,target\na,b\nb,c\n", "a~b|b~c", "title"},
	{"unknown-header.csv", "left,right\n1,2\n2,3\n", "1~2|2~3", "header"},
	{"no-header.csv", "left,right\nright,up\n", "left~right|right~up", ""},
	{"quoted.csv", "source,target\n\"Lee, Ann\",\"say \"\"hi\"\"\"\n", `Lee, Ann~say "hi"`, ""},
	{"matrix.txt", "0 1 0\n1 0 0\n0 0 0\n", "0~1|2", "adjacency"},
	{"named-matrix.csv", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "a~b|b~c", "names"},
	{"directed-matrix.csv", "0,1,0\n0,0,1\n0,0,0\n", "0~1|1~2", ", directed"},
	{"one-percent.mtx", "%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "1~2|3", ""},
	{"real.mtx", "%%MatrixMarket matrix coordinate real general\n% note\n3 3 3\n1 2 0.5\n2 1 0.5\n1 3 0\n", "1~2|3", "1 entry of weight 0"},
	{"array.mtx", "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n", "1~2|2~3", ""},
	{"wide.mtx", "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n", "1~3|2", ", bipartite"},
	{"no-labels.gml", "graph [\n node [ id 1 ]\n node [ id 2 ]\n node [ id 5 ]\n edge [ source 1 target 2 ]\n edge [ source 1 target 2 ]\n]\n", "1~2|5", "1 repeated edge"},
	{"labels.gml", "Creator \"x\"\ngraph\n[\n directed 1\n node [ id 0 label \"Jos&#233;\" graphics [ x 1 ] ]\n node [ id 1 label \"b\" ]\n edge [ source 0 target 1 ]\n]\n", "José~b", ", directed"},
	{"bare.net", "*Vertices 3\n*Edges\n1 2\n", "1~2|3", ""},
	{"lists.net", "*Vertices 4\n1 \"a b\"\n2 \"c\"\n3 d\n4 \"e\" 0.1 0.2\n*Arcs\n*Edgeslist\n1 2 3\n", "a b~c|a b~d|e", ""},
	{"arcs.net", "*Vertices 2\n*Arcs\n1 2 1.5\n", "1~2", ", directed"},
	{"matrix.net", "*Vertices 3\n*Matrix\n0 1 0\n1 0 0\n0 0 0\n", "1~2|3", ""},
	{"blank.graph", "% comment\n4 2\n3\n\n1 4\n3\n", "1~3|3~4|2", ""},
	{"weighted.graph", "2 1 11\n7 2 9\n8 1 9\n", "1~2", "weights ignored"},
	{"path.g6", ">>graph6<<Bg\n", "0~1|1~2", ""},
	{"two-keys.graphml", graphMLHead + `<key id="d0" for="edge" attr.name="weight" attr.type="long"/>
<key id="d1" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">
<node id="a"/><node id="b &amp; c"/><node id="d"/>
<edge source="a" target="b &amp; c"><data key="d1">1.5</data></edge>
</graph></graphml>
`, "a~b & c|d", ""},
	{"igraph.graphml", graphMLHead + `<key id="v_name" for="node" attr.name="name" attr.type="string"/>
<graph edgedefault="directed">
<node id="n0"><data key="v_name">a</data></node><node id="n1"><data key="v_name">b</data></node>
<edge source="n0" target="n1"/>
</graph></graphml>
`, "a~b", ", directed"},
}

var zstdEncoder = reference.Must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)))

// savings are the ways that editors, Windows and spreadsheets save one text.
var savings = map[string]func(string) string{
	"as it is":         func(s string) string { return s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"byte-order mark":  func(s string) string { return "\ufeff" + s },
	"no last newline":  func(s string) string { return strings.TrimSuffix(s, "\n") },
	"blank last lines": func(s string) string { return s + "\n\n" },
	"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
	"UTF-16": func(s string) string {
		return reference.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
	},
	"zstd": func(s string) string { return string(zstdEncoder.EncodeAll([]byte(s), nil)) },
	"gzip": func(s string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		fmt.Fprint(w, s)
		_ = w.Close()
		return packed.String()
	},
}

func TestEveryWayOfSavingGivesTheSameGraph(t *testing.T) {
	for _, s := range samples {
		for how, save := range savings {
			f, err := graphio.Read(strings.NewReader(save(s.text)), s.name, graphio.Options{})
			if err != nil {
				t.Errorf("%s, %s: %v", s.name, how, err)
			} else if got := spell(f.Graph); got != s.want || !strings.Contains(f.Summary(), s.note) {
				t.Errorf("%s, %s: got %s (%s), want %s (%s)", s.name, how, got, f.Summary(), s.want, s.note)
			}
		}
	}
}

var faults = []sample{
	{name: "empty.txt", text: "\n", note: "empty"},
	{name: "odd-blank.txt", text: "0\v1\t\n", note: "two ends"},
	{name: "one-end.txt", text: "1 2\n2 3\n4\n", note: "line 3"},
	{name: "spaces.txt", text: "Ann Lee Bob Ray\nBob Ray Cy\n", note: "put any name that holds it in double quotes"},
	{name: "latin1.csv", text: "a,Jos\xe9\n", note: "--encoding"},
	{name: "quote.csv", text: "a,b\n\"c,d\n", note: "never closed"},
	{name: "counts.txt", text: "4 4\n1 2\n2 3\n3 4\n4 1\n", note: "numbers of vertices and edges"},
	{name: "sheet.xlsx", text: "PK\x03\x04...", note: "save it as CSV"},
	{name: "cut.gz", text: savings["gzip"](strings.Repeat("1 2\n", 99))[:20], note: "cut short"},
	{name: "short.mtx", text: "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n", note: "1 of its 2"},
	{name: "huge.mtx", text: "%%MatrixMarket matrix coordinate pattern symmetric\n1000000000 1000000000 1\n2 1\n", note: "limit"},
	{name: "huge.net", text: "*Vertices 2000000000\n*Edges\n1 2\n", note: "limit"},
	{name: "huge.graph", text: "2000000000 1\n2\n1\n", note: "limit"},
	{name: "outside.net", text: "*Vertices 2\n*Edges\n1 3\n", note: "line 3"},
	{name: "one-way.graph", text: "3 1\n2\n3\n\n", note: "one end only"},
	{name: "unknown.gml", text: "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", note: "no node has that id"},
	{name: "open.gml", text: "graph [ node [ id 1 ]", note: "ends before"},
	{name: "deep.gml", text: "graph [ " + strings.Repeat("a [ ", 1000), note: "nesting"},
	{name: "deep.graphml", text: graphMLHead + strings.Repeat("<a>", 1000), note: "nesting"},
	{name: "cut.graphml", text: graphMLHead + `<graph><node id="a"/>`, note: "malformed"},
	{name: "two.g6", text: ">>graph6<<Bg\nBw\n", note: "second graph"},
	{name: "bad-cell.csv", text: ",a,b,c\na,0,n/a,1\nb,1,0,1\nc,1,1,0\n", note: "line 2"},
	{name: "totals.csv", text: ",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\nTotal,2,1,1\n", note: "seems to hold totals"},
	{name: "units.csv", text: "source,target\nid,id\n1,2\n2,3\n", note: "second header"},
	{name: "ragged.csv", text: "0,1,0,0\n1,0,0,1\n0,0,0,1\n0,1,1,0\n0,0,0,0\n", note: "not square"},
}

func TestFaultsAreRefusedWithTheCause(t *testing.T) {
	for _, s := range faults {
		if _, err := graphio.Read(strings.NewReader(s.text), s.name, graphio.Options{}); err == nil || !strings.Contains(err.Error(), s.note) || !strings.Contains(err.Error(), s.name) {
			t.Errorf("%s: got %v, want %q in it", s.name, err, s.note)
		}
	}
}

func TestOptionsOverrideDetection(t *testing.T) {
	for _, test := range []struct {
		text, want string
		options    graphio.Options
	}{
		{"source,target\na,b\n", "a~b|source~target", graphio.Options{Header: new(false)}},
		{"left,right\nright,up\n", "right~up", graphio.Options{Header: new(true)}},
		{"0 1\n1 0\n", "0~1", graphio.Options{Format: graphio.Adjacency}},
		{"0 1 1\n1 0 1\n1 1 0\n", "0~1", graphio.Options{Format: graphio.EdgeList}},
		{"2 1\n2\n1\n", "1~2", graphio.Options{Format: graphio.METIS}},
	} {
		if f, err := graphio.Read(strings.NewReader(test.text), "", test.options); err != nil || spell(f.Graph) != test.want {
			t.Errorf("%q: got %v, %v, want %s", test.text, f, err, test.want)
		}
	}
}

func TestDegreeFiles(t *testing.T) {
	for text, want := range map[string]string{
		"2\n1\n1\n": "[2 1 1] []", "2,1,1\n": "[2 1 1] []", "2 1 1\n": "[2 1 1] []", "[2, 1,\n 1]\n": "[2 1 1] []", "degree\n2.0\n1.0\n1.0\n": "[2 1 1] []",
		"a\t2\nb c\t1\nd\t1\n": "[2 1 1] [a b c d]", "name,degree\na,1\nb,1\n": "[1 1] [a b]", "degree;node\n1;a\n1;b\n": "[1 1] [a b]",
		"2,0\n1,0\n1,0\n": "[2 1 1] []", "2,0;1,0;1,0\n": "[2 1 1] []", "a;2,0\nb;1,0\nc;1,0\n": "[2 1 1] [a b c]", "1,2\n2,1\n3,1\n": "[2 1 1] [1 2 3]",
		"Degrees, by hand\n\nDEGREE\n2\n1\n1\n": "[2 1 1] []", "My survey, by hand\nNAME,DEGREE\nAnn Lee,1\nBob Ray,1\n": "[1 1] [Ann Lee Bob Ray]",
		"\"x\"\n\"a\" 1\n\"b\" 1\n": "[1 1] [a b]", ",0\na,1\nb,1\n": "[1 1] [a b]",
	} {
		for how, save := range savings {
			if degrees, names, err := graphio.ReadDegrees(strings.NewReader(save(text)), "", graphio.Options{}); err != nil || fmt.Sprint(degrees, names) != want {
				t.Errorf("%q, %s: got %v %v %v", text, how, degrees, names, err)
			}
		}
	}
	for text, cause := range map[string]string{
		"2\n1.5\n": "line 2", "a,1\na,1\n": "twice", "degree,count\n1,5\n2,3\n": "histogram", "1,,1": "missing", "name,degree\na,x2\nb,1\n": "line 2", "a,NaN\nb,1\nc,1\n": "line 1", "1\n-1\n": "not a degree",
		"My survey, 2020\nname,degree\na,1\n": "line 2", "[(0, 1), (1, 1)]": "list of pairs", "0,1\na,1\nb,1\n": "--header", "1 2 2\n1 1 1\n0\n": "line 1",
	} {
		if _, _, err := graphio.ReadDegrees(strings.NewReader(text), "", graphio.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q in it", text, err, cause)
		}
	}
}

func TestRealNetworks(t *testing.T) {
	for _, row := range reference.Networks(t) {
		f, err := graphio.ReadFile(row["path"], graphio.Options{})
		if err != nil {
			t.Error(err)
			continue
		}
		d := observe.Describe(f.Graph)
		got := fmt.Sprint(f.Graph.Order(), len(f.Graph.Edges()), d.Triangles, d.Components, d.LargestComponent, d.DiameterAtLeast, d.DiameterAtMost)
		want := strings.Join([]string{row["vertices"], row["edges"], row["triangles"], row["components"], row["largest_component"], row["diameter"], row["diameter"]}, " ")
		if got != want {
			t.Errorf("%s: got %s, want %s", row["file"], got, want)
		}
	}
}
