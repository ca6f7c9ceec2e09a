package nulltest

import (
	"fmt"
	"strings"
)

func (t *test) methods(r *Result) string {
	var text strings.Builder
	kind := "simple graphs"
	if r.Connected {
		kind = "connected simple graphs"
	}
	fmt.Fprintf(&text, "We compared the network with %d %s of the same degrees, drawn uniformly by the switch Markov chain "+
		"(mcmc %s, seed %d; %d independent replicas, %d steps of burn-in and %d between samples), and give one-sided p-values as (r+1)/(n+1)",
		r.Samples, kind, r.Version, r.Seed, r.Replicas, r.BurnIn, r.Thin)
	if c := r.triangles(); t.refined {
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
