// Package switching runs the Markov chains of Cooper, Dyer and Greenhill,
// "Triangle processes on graphs with given degree sequence".
//
// A step draws a uniform pair of non-incident edges a1a2 and a3a4, and one of
// the three perfect matchings of their ends. If that is a new matching, the step
// is a proposal. A proposal that would repeat an edge is refused; any other is
// accepted with the Metropolis probability for the weight w(t), where t counts
// triangles. A step that changes nothing is still a step. A graph G then has
// stationary probability proportional to w(t(G)).
//
// The paper's five chains are the two values of [Kind] under three weights:
//
//	switch chain                   Switch     flat
//	Metropolis (Fig. 2)            Switch     λ^t
//	modified Metropolis (Fig. 3)   Switch     λ^min(t, ν)
//	Metropolis triangle switch     Triangle   λ^t
//	the same, modified (Fig. 4)    Triangle   λ^min(t, ν)
//
// The state of a chain is its edges, in the order that it draws them by, and its
// random streams. Every kernel tier walks through the same graphs, and every
// [Layout] has the same law. Two chains on packed rows draw in ways of their own:
// the uniform chain draws stubs, and the triangle chain may skip its waits.
package switching
