package graphio_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"graphmcmc/core/graphio"
)

// brief is spellKind without its quotes.
func brief(f *graphio.File) string { return strings.ReplaceAll(spellKind(f), `"`, "") }

// tables are files as other programs write them, with their edges and weights.
var tables = []sample{
	{"string.txt", "protein1 protein2 fusion combined_score\np.1 p.2 0 490\np.2 p.1 0 490\n", "undirected p.1 p.2 490", `weights from "combined_score"`},
	{"string.tsv", "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcombined_score\nATM\tTP53\te1\te2\t0.9\n", "undirected ATM TP53 0.9", `ends "node1" and "node2"`},
	{"regulation.tsv", "AATF\tBAX\tRepression\nAATF\tMYC\tUnknown\nMYC\tBAX\tUnknown\n", "undirected AATF BAX 1, AATF MYC 1, BAX MYC 1", "1 other column ignored"},
	{"konect.txt", "% asym positive\n1 2\t3\t1000\n1 2\t1\t2000\n2 3\t1\t3000\n", "directed 1 2 4, 2 3 1", "1 repeated edge merged"},
	{"sorted.txt", "0 7 1 100\n0 8 2 200\n0 9 1 300\n", "undirected 0 7 1, 0 8 2, 0 9 1", "weights from column 3"},
	{"attributes.txt", "a b {'weight': 0}\nb c {'weight': np.float64(2.5)}\n", "undirected b c 2.5", "1 entry of weight 0 left out"},
	{"stacked.csv", "level_0,level_1,0\na,a,0\na,b,2\nb,a,2\n", "undirected a b 2", "header"},
	{"times.csv", "source,target,time\na,b,0\nb,c,5\n", "undirected a b 1, b c 1", "1 other column ignored"},
	{"joined.csv", "source,target\na,b\nsource,target\nb,c\n", "undirected a b 1, b c 1", "1 repeat of the header skipped"},
	{"untitled.csv", "from,to\n\"a\",\"b\",2\n\"b\",\"c\",3\n", "undirected a b 2, b c 3", "weights from column 3"},
	{"quoted-na.csv", "from,to\n\"NA\",ZA\n", "undirected NA ZA 1", `the first edge is "NA" – "ZA"`},
	{"padded.csv", "My title,,\n,,\n,from,to\n,a,b\n,b,c\n", "undirected a b 1, b c 1", "1 title row skipped"},
	{"aligned.txt", "a\t\tb\nlongername\tb\n", "undirected a b 1, b longername 1", "--directed"},
	{"optional.txt", "a b\nb c 2.5\nc a\n", "undirected a b 1, a c 1, b c 2.5", "2 entries with no weight"},
	{"disabled.txt", "1 2\n#2 3\n3 4 # a remark\n", "undirected 1 2 1, 3 4 1", "1 comment line skipped"},
	{"mangled.csv", "\"\",\"L.Amyg\",\"X3rd\"\n\"L Amyg\",0,2\n\"3rd\",2,0\n", "undirected 3rd L Amyg 2", "adjacency"},
	{"capitals.csv", ",ANN,BOB\nann,0,1\nbob,0,0\n", "directed ann bob 1", "only one triangle"},
	{"reordered.csv", ",a,b,c\nc,0,5,0\na,0,1,0\nb,1,0,5\n", "undirected a b 1, b c 5", "adjacency"},
	{"flows.csv", ",a,b\na,0,2\nb,3,0\n", "directed a b 2, b a 3", "2 arcs"},
	{"rounded.csv", ",a,b\na,0,0.5\nb,0.5000000000000001,0\n", "undirected a b 0.5", ""},
	{"full.csv", ",x,y\na,1,2\nb,3,4\n", "bipartite a x 1, a y 2, b x 3, b y 4", ""},
	{"blanks.csv", ",s1,s2,s3\na,1,,2\nb,,1,\n", "bipartite a s1 1, a s3 2, b s2 1", "3 blank cells taken as 0"},
	{"sites.csv", "site,w,x,y,z\n1,1,0,0,0\n2,3,0,0,2\n3,0,4,0,0\n", "bipartite 1 w 1, 2 w 3, 2 z 2, 3 x 4", "incidence"},
	{"two-by-two.csv", ",x,y\na,1,2\nb,2,3\n", "bipartite a x 1, a y 2, b x 2, b y 3", ""},
	{"from-zero.csv", "0,1\n1,2\n5,7\n", "undirected 0 1 1, 1 2 1, 5 7 1", "--header yes if pandas"},
	{"pandas-same.csv", "0,1\n5,7\n0,1\n3,5\n", "undirected 0 1 1, 3 5 1, 5 7 1", "1 repeated edge merged"},
	{"matching.txt", "ann bob\ncy dee\n", "undirected ann bob 1, cy dee 1", ""},
	{"unnamed.csv", "V1,V2,V3\nann,bob,work\nbob,cy,kin\n", "undirected ann bob 1, bob cy 1", "header"},
	{"sides.gml", "graph [ node [ id 1 type 1 ] node [ id 2 type 0 ] edge [ source 1 target 2 value 3 ] ]", "bipartite 2 1 3", ""},
	{"projected.gml", "graph [ node [ id 1 bipartite 0 ] node [ id 2 bipartite 0 ] edge [ source 1 target 2 ] ]", "undirected 1 2 1", ""},
	{"mixed.net", "*Vertices 3\n*Arcs\n1 2 4\n*Edges\n2 3 5\n", "directed 1 2 4, 2 3 5, 3 2 5", "an arc each way"},
	{"weighted.graph", "2 1 1\n2 9\n1 9\n", "undirected 1 2 9", ""},
	{"default.graphml", graphMLHead + `<key id="w" for="edge" attr.name="weight"><default>2</default></key>
<graph edgedefault="directed"><node id="a"/><node id="b"/><node id="c"/>
<edge source="a" target="b"/><edge source="b" target="c"><data key="w">0.5</data></edge></graph></graphml>
`, "directed a b 2, b c 0.5", ""},
}

func TestKindsAndWeightsAreKept(t *testing.T) {
	for _, s := range tables {
		for how, save := range savings {
			f, err := graphio.Read(strings.NewReader(save(s.text)), s.name, graphio.Options{})
			if err != nil {
				t.Errorf("%s, %s: %v", s.name, how, err)
			} else if got := brief(f); got != s.want || !strings.Contains(f.Summary(), s.note) {
				t.Errorf("%s, %s: got %s (%s), want %s (%s)", s.name, how, got, f.Summary(), s.want, s.note)
			}
		}
	}
}

// questions are tables that must be refused, with a part of the message.
var questions = []sample{
	{name: "header.csv", text: "left,right\nann,bob\nbob,cy\n", note: "--header yes"},
	{name: "late-header.csv", text: "left,right\n" + strings.Repeat("1,2\n", 1100) + "left,2\n", note: "--header no"},
	{name: "separator.txt", text: "Lee, A;Ray, B\nRay, B;Dee, C\n", note: "--separator semicolon"},
	{name: "interactions.txt", text: "A pp B\nA pp C\n", note: "--columns 1,3"},
	{name: "contacts.txt", text: "20 1 2\n40 2 3\n60 3 1\n", note: "--columns 2,3"},
	{name: "database.csv", text: "gene,target,source\na,b,kegg\nb,c,kegg\nc,a,go\n", note: "--columns 1,2"},
	{name: "biogrid.tsv", text: "#ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\n9\t64\t23\tMAP2K4\tFLNC\n", note: "--columns 4,5"},
	{name: "zero.csv", text: "from,to,sign\na,b,1\nb,c,0\n", note: "--columns 1,2,3"},
	{name: "no-weight.csv", text: "from,to,weight\na,b,1\nb,c,NA\n", note: `line 3: the weight "NA"`},
	{name: "error.tsv", text: "#N/A\t2\n2\t3\n", note: "missing value"},
	{name: "late-gap.txt", text: strings.Repeat("1 2 3\n", 1100) + "1 3\n", note: "line 1101"},
	{name: "narrow.csv", text: "plant,bee,fly\ndaisy,2,1\nthyme,5,3\n", note: "--format incidence"},
	{name: "years.csv", text: "species,2001,2002,2003\na,1,0,3\nb,0,2,2\n", note: "--header yes"},
	{name: "food.csv", text: ",fox,hare\nhare,1,0\ngrass,0,1\nvole,1,0\n", note: `"hare" is among both`},
	{name: "square.txt", text: "1 1 0\n0 0 1\n1 0 1\n", note: "--bipartite"},
	{name: "blank.csv", text: ",a,b,c\na,0,,1\nb,,0,1\nc,1,1,0\n", note: `line 2: the cell in row "a" and column "b"`},
	{name: "names-last.csv", text: "ant,moth,fly,bee,plant\n0,0,1,2,daisy\n0,1,3,0,thyme\n", note: "more than one way"},
	{name: "pandas.csv", text: "0,1\n7,5\n3,4\n5,3\n", note: "--header yes"},
	{name: "pandas-weights.csv", text: "0,1,2\n1,2,0.5\n1,3,1.5\n2,3,0.2\n", note: "--header yes"},
	{name: "sizes.txt", text: "4 4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", note: "numbers of vertices and edges"},
	{name: "one-column.csv", text: ",bee\ndaisy,2\nthyme,5\n", note: "--format incidence"},
	{name: "two-sites.csv", text: "species,site1,site2\nwren,2,7\nrook,5,3\n", note: "--format incidence"},
	{name: "counts.txt", text: "2 2 1\n1 3 2\n3 1 3\n1 3 1\n2 1 2\n", note: "--format incidence"},
	{name: "effort.csv", text: ",Num. of hosts sampled,flea,tick\nvole,30,1,0\nshrew,12,2,4\n", note: "totals or abundances"},
	{name: "abundance.csv", text: ",bee,fly\ndaisy,1,0\nthyme,2,4\nAbundance,9,8\n", note: "totals or abundances"},
	{name: "few-contacts.txt", text: "100 1 5\n120 9 10\n140 2 9\n", note: "--columns 2,3"},
	{name: "tuples.txt", text: "(1, 2)\n(2, 3)\n", note: "brackets"},
	{name: "lgl.txt", text: "# a\nb 1\nc 2\n# b\nc 1\n", note: "LGL"},
	{name: "multiline.adjlist", text: "a 1\nb {}\n", note: "multiline"},
}

func TestOpenQuestionsAreAsked(t *testing.T) {
	for _, s := range questions {
		for how, save := range savings {
			if _, err := graphio.Read(strings.NewReader(save(s.text)), s.name, graphio.Options{}); err == nil || !strings.Contains(err.Error(), s.note) {
				t.Errorf("%s, %s: got %v, want %q in it", s.name, how, err, s.note)
			}
		}
	}
}

// In the head of a large sparse list no first end repeats, as in an adjacency list.
func TestALongListWithWholeWeightsNeedsNoFlag(t *testing.T) {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintln(&text, 10+i, 11+i, 1+i%9)
	}
	if f, err := graphio.Read(strings.NewReader(text.String()), "", graphio.Options{}); err != nil || len(f.Graph.Edges()) != 1500 {
		t.Errorf("got %v, %v", f, err)
	}
}

func npy(descr, fortran, shape, data string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, fortran, shape)
	return "\x93NUMPY\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header + data
}

func floats(values ...float32) (data string) {
	for _, x := range values {
		data += string(binary.BigEndian.AppendUint32(nil, math.Float32bits(x)))
	}
	return data
}

func TestOptionsAndArrays(t *testing.T) {
	type options = graphio.Options
	nan := float32(math.NaN())
	for _, test := range []struct {
		text    string
		options options
		want    string // the edges, or a part of the error
	}{
		{"0 .5 -.2\n.5 0 .4\n-.2 .4 0\n", options{Threshold: new(0.4)}, "undirected 0 1 0.5, 1 2 0.4"},
		{"a b\nb c\n", options{Threshold: new(1.0)}, "needs a weight"},
		{"x,y,z\na,b,2\n", options{Columns: []string{"Y", "x", "3"}, Kind: graphio.Directed}, "directed b a 2"},
		{"x,y,z\na,b,2\n", options{Columns: []string{"x", "q"}}, `the columns are "x", "y", "z"`},
		{"a,b\n", options{Columns: []string{"1", "3"}}, "the table has 2"},
		{"1 1\n1 2\n", options{Kind: graphio.Bipartite}, "bipartite L1 R1 1, L1 R2 1"},
		{"1 2\n2 1\n", options{Kind: graphio.Directed}, "directed 1 2 1, 2 1 1"},
		{"% asym\n1 2 2\n2 1 4\n2 3 1\n", options{Kind: graphio.Undirected}, "undirected 1 2 3, 2 3 1"},
		{"*Vertices 2\n*Edges\n1 2\n", options{Kind: graphio.Directed}, "no direction"},
		{"*Vertices 3\n*Edges\n1 2\n2 3\n", options{Kind: graphio.Bipartite}, "needs two sides"},
		{",fox,hare\nhare,1,0\ngrass,0,1\n", options{Kind: graphio.Directed}, "directed grass hare 1, hare fox 1"},
		{"from,to\n#ai,bob\n", options{Comments: new(false)}, "undirected #ai bob 1"},
		{"1: 2 3\n2: 3\n", options{Format: graphio.AdjacencyList}, "undirected 1 2 1, 1 3 1, 2 3 1"},
		{"from,to\nJos\xe9,\x80\n", options{Encoding: "windows-1252"}, "undirected José € 1"},
		{"from,to\nJos\xe9,b\n", options{Encoding: "utf-8"}, "try another --encoding"},
		{"a,b\n", options{Encoding: "klingon"}, "unknown --encoding"},
		{npy("<i2", "True", "2, 2", "\x00\x00\xfe\xff\x00\x00\x00\x00"), options{}, "directed 1 0 -2"},
		{npy("|b1", "False", "1, 2", "\x00\x01"), options{}, "bipartite L0 R1 1"},
		{npy(">f4", "False", "2, 2", floats(nan, 0.5, 0.5, nan)), options{}, "undirected 0 1 0.5"},
		{npy(">f4", "False", "2, 2", floats(0, nan, 1, 0)), options{}, "row 1 and column 2"},
		{npy("|u1", "False", "3, 2", "\x00\x01\x01\x02\x02\x00"), options{}, "could be a list of edges"},
		{npy("<f8", "False", "2000000000, 2000000000", ""), options{}, "cut short"},
		{npy("<f8", "False", "2, 2, 2", ""), options{}, "only a matrix"},
	} {
		f, err := graphio.Read(strings.NewReader(test.text), "", test.options)
		if err == nil && brief(f) != test.want {
			t.Errorf("%q: got %s, want %s", test.text, brief(f), test.want)
		} else if err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %s", test.text, err, test.want)
		}
	}
}
