// Package tail estimates the whole distribution of an observable, far into its
// tails, by the methods of Hartmann and Mézard, "Distribution of diameters for
// Erdős-Rényi random graphs".
//
// The values are covered by a row of windows, each with its own weights and its
// own walker. The one in the middle is simple sampling. The others are Boltzmann
// weights at a ladder of temperatures, or weights that make a range of values
// equally likely. Neighbouring windows exchange walkers.
//
// A pilot lays out the windows and learns their weights. Its draws are never
// used. The weights are then frozen, and independent replicas, each a whole row
// of walkers, count histograms in blocks of time. The histograms are glued, and
// the spread of the blocks and of the replicas gives the errors. Half of the
// replicas start from the pilot's walkers, which came out from the bulk, and
// half from extreme graphs, so a walk that is stuck shows as disagreement.
//
// The diameter of G(N, c/N) needs walkers only below its bulk. The rest comes from
// independent graphs, drawn so that a given vertex is far from some other.
package tail
