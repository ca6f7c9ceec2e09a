// Package exact solves small cases by enumeration: the graphs with given degrees
// by their triangles, the paper's chains on them as matrices, and the law of an
// observable in G(N, c/N).
package exact
