// Package graphio reads graphs and degree sequences from files as people have
// them, and writes graphs for other programs.
//
// Every reader streams. It yields a simple graph with the direction, sides and
// weights that the file gives, and lists what it left out in [File.Notes].
//
// Most formats announce themselves. A table, which is text in rows and columns,
// does not. Its head, the first thousand rows, is split by each separator, and
// set against each reading: an edge list with a choice of columns, a matrix, or
// an adjacency list. If one reading fits, the file is read that way and every
// later row must fit too. If several do, the error shows them, each with the
// flag of the mcmc command that chooses it. [Options] has a field for each flag.
package graphio
