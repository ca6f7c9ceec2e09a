package weight

// Cells numbers the classes of graphs that a [Table] weighs. The lowest values
// of an observable are split by the number of edges, which gives a walk a way
// down to the empty graph where the observable alone gives none. The zero Cells
// splits nothing, so a cell is a value.
type Cells struct {
	Split int64 // the values below this are split
	Edges int64 // graphs with this many edges or more share a value's last cell
}

// Of returns the cell of a graph. Cells rise with the value, then with the edges.
func (c Cells) Of(value, edges int64) int64 {
	if value >= c.Split {
		return value + c.Split*c.Edges
	}
	return value*(c.Edges+1) + min(edges, c.Edges)
}

// First returns a value's first cell.
func (c Cells) First(value int64) int64 { return c.Of(value, 0) }

// Value returns the value of a cell, and its number of edges, or -1 if the value is not split.
func (c Cells) Value(cell int64) (value, edges int64) {
	if cell >= c.First(c.Split) {
		return cell - c.Split*c.Edges, -1
	}
	return cell / (c.Edges + 1), cell % (c.Edges + 1)
}
