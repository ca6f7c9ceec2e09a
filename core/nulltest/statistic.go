package nulltest

import (
	"bytes"
	"context"

	"graphmcmc/core/choice"
	"graphmcmc/core/observe"
)

// A Statistic is a number that a graph is compared on.
type Statistic uint8

// The statistics. The last two take far longer than the rest.
const (
	Triangles Statistic = iota
	Transitivity
	AverageClustering // over the vertices with two or more neighbours
	Assortativity     // of degrees
	LargestComponent
	Diameter       // the largest finite distance
	MeanPathLength // over the pairs that a path joins
)

var statisticNames = []string{"triangles", "transitivity", "average-clustering", "assortativity", "largest-component", "diameter", "mean-path-length"}

func (s Statistic) String() string { return statisticNames[s] }

// MarshalText returns the statistic's name.
func (s Statistic) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText sets the statistic from its name, which may have underscores for hyphens.
func (s *Statistic) UnmarshalText(name []byte) error {
	return choice.Parse(s, "statistic", statisticNames, bytes.ReplaceAll(bytes.TrimSpace(name), []byte("_"), []byte("-")))
}

// measure stores statistics of the gauge's graph, and returns its triangles.
func measure(ctx context.Context, g *observe.Gauge, statistics []Statistic, values []float64) (triangles int64) {
	c := g.Clustering()
	for i, s := range statistics {
		switch s {
		case Triangles:
			values[i] = float64(c.Triangles)
		case Transitivity:
			values[i] = c.Transitivity
		case AverageClustering:
			values[i] = c.Average
		case Assortativity:
			values[i] = g.Assortativity()
		case LargestComponent:
			values[i] = float64(g.LargestComponent())
		case Diameter:
			values[i] = float64(g.Diameter(ctx))
		case MeanPathLength:
			values[i] = g.MeanPathLength(ctx)
		}
	}
	return c.Triangles
}
