// Package reference is what the tests compare the product with: exact tables,
// naive algorithms, and statistical checks with a known false-alarm rate.
package reference

import (
	"embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"graphmcmc/core/graph"
)

//go:embed testdata/*.tsv
var tables embed.FS

// A Row is one line of an exact table, by column name.
type Row map[string]string

// Float returns a column as a number.
func (r Row) Float(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(err)
	}
	return x
}

// Int returns a column as a whole number.
func (r Row) Int(column string) int64 { return int64(r.Float(column)) }

// Table returns the rows of an exact table whose columns have the given values,
// listed as name, value, name, value.
func Table(name string, where ...string) []Row {
	text, err := tables.ReadFile("testdata/" + name + ".tsv")
	if err != nil {
		panic(err)
	}
	return parse(string(text), where)
}

func parse(text string, where []string) (rows []Row) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	header := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row, matches := Row{}, true
		for i, field := range strings.Split(line, "\t") {
			row[header[i]] = field
		}
		for i := 0; i < len(where); i += 2 {
			matches = matches && row[where[i]] == where[i+1]
		}
		if matches {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		panic(fmt.Sprint("no row has ", where)) // A test that ranged over none would check nothing.
	}
	return rows
}

// Degrees parses a list such as "3,3,2".
func Degrees(list string) (degrees graph.Degrees) {
	for field := range strings.SplitSeq(list, ",") {
		degrees = append(degrees, int32(Row{"": field}.Int("")))
	}
	return degrees
}

// A Law gives the probability of each value.
type Law map[int64]float64

func (l Law) normalised() Law {
	total := 0.0
	for _, p := range l {
		total += p
	}
	for x := range l {
		l[x] /= total
	}
	return l
}

// Mean returns the law's mean.
func (l Law) Mean() (mean float64) {
	for x, p := range l {
		mean += float64(x) * p
	}
	return mean
}

// TriangleLaw returns the law of triangles under the weight λ^min(t, cutoff). The
// column is "graphs" or "connected_graphs".
func TriangleLaw(degrees, column string, lambda, cutoff float64) Law {
	law := Law{}
	for _, row := range Table("triangles", "degrees", degrees) {
		if row.Float(column) > 0 {
			law[row.Int("triangles")] = row.Float(column) * math.Pow(lambda, min(row.Float("triangles"), cutoff))
		}
	}
	return law.normalised()
}

// DiameterLaw returns the law of the diameter of G(n, c/n) at a temperature, for n = 6, 8 or 10.
func DiameterLaw(n int, c, temperature float64) Law {
	law, p := Law{}, c/float64(n)
	for _, row := range Table("er-diameter-counts", "n", strconv.Itoa(n)) {
		law[row.Int("diameter")] += row.Float("graphs") * math.Pow(p/(1-p), row.Float("edges")) * math.Exp(-row.Float("diameter")/temperature)
	}
	return law.normalised()
}

// Networks returns the rows of expected.tsv in the folder of real networks, each
// with its "path". It skips the test if MCMC_NETWORKS names no folder.
func Networks(t testing.TB, where ...string) []Row {
	t.Helper()
	return Files(t, networksDir(t), "expected.tsv", where...)
}

// NetworksByKind is like [Networks] for kinds.tsv, which counts each network as its own kind.
func NetworksByKind(t testing.TB, where ...string) []Row {
	t.Helper()
	return Files(t, networksDir(t), "kinds.tsv", where...)
}

func networksDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("MCMC_NETWORKS")
	if dir == "" {
		t.Skip("MCMC_NETWORKS does not name a folder of networks")
	}
	return dir
}

// Files returns the rows of a table that lists the files in its folder, each with its "path".
func Files(t testing.TB, dir, table string, where ...string) []Row {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, table))
	if err != nil {
		t.Fatal(err)
	}
	rows := parse(string(text), where)
	for _, row := range rows {
		row["path"] = filepath.Join(dir, row["file"])
	}
	return rows
}

// Long reports whether MCMC_LONG asks for the longer checks.
func Long() bool { return os.Getenv("MCMC_LONG") != "" }

// Size returns how much of a check to do: the second number in a long run.
func Size[T any](short, long T) T {
	if Long() {
		return long
	}
	return short
}

// SkipUnlessLong skips a test that only the longer checks include.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if !Long() {
		t.Skip("set MCMC_LONG=1 to run this")
	}
}

// Must returns a value whose error the test does not expect.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// DecayedLaw returns the law of triangles under an activity and a decay. The column is as for [TriangleLaw].
func DecayedLaw(degrees, column string, lambda, decay float64) Law {
	law := Law{}
	for _, row := range Table("shared-partners", "degrees", degrees) {
		edges, corners := Degrees(row["edges_by_partners"]), int64(0)
		for k, count := range edges {
			corners += int64(k) * int64(count)
		}
		if row.Float(column) > 0 {
			law[corners/3] += row.Float(column) * DecayedWeight(edges, lambda, decay)
		}
	}
	return law.normalised()
}
