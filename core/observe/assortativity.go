package observe

// Assortativity is the correlation of the degrees at the two ends of an edge.
const Assortativity Observable = "assortativity"

var assortativity = Real(Assortativity, func(g *View) float64 {
	degrees, edges := g.Degrees(), g.Edges()
	var squares int64
	for _, d := range degrees {
		squares += int64(d) * int64(d)
	}
	// About a whole number near the mean, the sums are exact and do not cancel.
	ends := 2 * float64(len(edges))
	centre := int32(float64(squares) / max(ends, 1))
	var sum, variance, covariance float64
	for _, e := range edges {
		u, v := float64(degrees[e.U]-centre), float64(degrees[e.V]-centre)
		sum, variance, covariance = sum+(u+v), variance+(u*u+v*v), covariance+2*u*v
	}
	return (covariance - sum*sum/ends) / (variance - sum*sum/ends)
})
