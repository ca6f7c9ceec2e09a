// Package graphio reads graphs and degree sequences from files as people have
// them, and writes graphs for other programs.
//
// Every reader streams. It yields a simple graph with the direction, sides and
// weights that the file gives, and lists what it left out in [File.Notes].
//
// Most formats announce themselves. A table, which is text in rows and columns,
// does not. Its head, the first thousand rows, must answer three questions, and
// decide.go puts them in this order:
//
//  1. What separates the columns? See chooseSeparator.
//  2. Is it a matrix, an adjacency list or an edge list? See fit and couldBeNeighbours.
//  3. Which columns of an edge list are the ends? See pairs.
//
// Each draws on header.go, which tells titles and names from data. A question
// with two answers becomes an error that shows both, each with the flag of the
// mcmc command that chooses it. [Options] has a field for each flag. Once there
// is one reading, every later row must fit it too, and edgelist.go and grid.go
// refuse what only the whole file shows to be in doubt.
package graphio
