// Package erdosrenyi runs Markov chains on G(N, c/N) under a weight on one
// observable, as in Hartmann and Mézard, "Distribution of diameters for
// Erdős-Rényi random graphs".
//
// A graph with m edges has stationary probability proportional to
// (p/(1−p))^m · w(x). The paper's move draws all of one vertex's edges afresh.
// It seldom lengthens a long path without cutting it, so by default it is mixed
// with moves that change the observable by small amounts. Each move is accepted
// with its own Metropolis–Hastings probability, and so keeps the law alone.
//
// [Layers] and [Drawer] need no chain. They draw independent graphs in which a vertex has a given eccentricity.
package erdosrenyi
