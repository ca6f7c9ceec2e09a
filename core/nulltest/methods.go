package nulltest

import (
	"fmt"
	"strings"
)

// methods returns the text for a paper: how the network was read, and how it was tested.
func (t *test) methods(r *Result) string {
	if t.Reading == "" {
		return t.comparison(r)
	}
	return fmt.Sprintf("We read the network from a file (%s). %s", t.Reading, t.comparison(r))
}

func (t *test) comparison(r *Result) string {
	if _, unique := t.graph.Degrees().Unique(); unique {
		return fmt.Sprintf("The network is the only simple graph with its degrees, so there was none to compare it with, and every p-value is 1 (mcmc %s).", r.Version)
	}
	var text strings.Builder
	kind := "simple graphs"
	if r.Connected {
		kind = "connected simple graphs"
	}
	fmt.Fprintf(&text, "We compared the network with %d %s of the same degrees, drawn uniformly by the switch Markov chain "+
		"(mcmc %s, seed %d; %d independent replicas, %d steps of burn-in and %d between samples), and give one-sided p-values as (r+1)/(n+1)",
		r.Samples, kind, r.Version, r.Seed, r.Replicas, r.BurnIn, r.Thin)
	if c := r.triangles(); c != nil && c.FromTail {
		p, lower := c.PValues()
		if c.Log10PLower < c.Log10PUpper {
			p = lower
		}
		if !c.PIsBound {
			p = "= " + p
		}
		fmt.Fprintf(&text, "; no sample reached its number of triangles, for which multicanonical sampling gave p %s", p)
	}
	return text.String() + "."
}
