package reference

import (
	"encoding"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"graphmcmc/core/observe"
)

// Observables are the statistics that a tracker has methods of its own for.
var Observables = []observe.Observable{observe.Diameter, observe.LargestComponent, observe.LargestBiconnected, observe.TriangleCount}

// Value returns a whole statistic by its definition.
func (g Naive) Value(o observe.Observable) int64 {
	switch o {
	case observe.TriangleCount:
		return g.Triangles()
	case observe.LargestBiconnected:
		return g.LargestBiconnected()
	case "components":
		return g.components()
	case "core":
		return g.core()
	}
	diameter, largest := g.Extent()
	return map[observe.Observable]int64{observe.Diameter: diameter, observe.LargestComponent: largest}[o]
}

// components counts the vertices that reach no lower one.
func (g Naive) components() (count int64) {
	lists, distance := g.lists(), make([]int64, len(g))
	for v := range int32(len(g)) {
		if slices.Min(reach(lists, v, -1, distance)) == v {
			count++
		}
	}
	return count
}

// core takes out a vertex of least degree again and again, and returns the greatest such degree.
func (g Naive) core() (k int64) {
	left := map[int32][]int32{}
	for v, row := range g.lists() {
		left[int32(v)] = row
	}
	for len(left) > 0 {
		v := slices.MinFunc(slices.Collect(maps.Keys(left)), func(a, b int32) int { return len(left[a]) - len(left[b]) })
		k = max(k, int64(len(left[v])))
		for _, w := range left[v] {
			left[w] = slices.DeleteFunc(left[w], func(u int32) bool { return u == v })
		}
		delete(left, v)
	}
	return k
}

// savedFields lists what encoding/gob would store of some values, a field to a line.
func savedFields(values ...any) string {
	var text strings.Builder
	var list func(path string, t reflect.Type)
	list = func(path string, t reflect.Type) {
		switch {
		case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.BinaryMarshaler]()):
			fmt.Fprintln(&text, path, "bytes")
		case t.Kind() == reflect.Struct:
			for field := range t.Fields() {
				if field.IsExported() {
					list(path+"."+field.Name, field.Type)
				}
			}
		case t.Kind() == reflect.Pointer:
			list(path, t.Elem())
		case t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map:
			list(path+"[]", t.Elem())
		default:
			fmt.Fprintln(&text, path, t.Kind())
		}
	}
	for i, value := range values {
		list(fmt.Sprint(i), reflect.TypeOf(value))
	}
	return text.String()
}

// CheckSavedFields fails if a field that a file lists is no longer saved as it was, or if one is saved that it lacks.
func CheckSavedFields(t *testing.T, path string, values ...any) {
	t.Helper()
	if got := savedFields(values...); got != string(Must(os.ReadFile(path))) {
		t.Errorf("a new field may be added to %s, but any other change needs a new format and a migration. The fields are now:\n%s", path, got)
	}
}

// EdgesByPartners counts the edges that are in 0, 1, 2, … triangles, up to the most that any is in.
func (g Naive) EdgesByPartners() (edges []int32) {
	for u, row := range g {
		for v := range row {
			if k := int(g.Common(int32(u), v)); int32(u) < v {
				edges = append(edges, make([]int32, max(k+1-len(edges), 0))...)
				edges[k]++
			}
		}
	}
	return edges
}

// DecayedWeight returns the weight of a graph with so many edges in 0, 1, 2, … triangles.
func DecayedWeight(edges []int32, lambda, decay float64) float64 {
	sum := 0.0
	for k, count := range edges {
		for i := range k {
			sum += float64(count) * math.Pow(decay, float64(i))
		}
	}
	return math.Pow(lambda, sum/3)
}
