package weight

// Counters say how far a Metropolis chain has run.
type Counters struct {
	Steps     int64 `json:"steps"`     // holds included
	Proposals int64 `json:"proposals"` // steps that put a change forward; each was evaluated
	Accepted  int64 `json:"accepted"`  // steps that changed the graph
}

// Plus returns the sum of two sets of counters.
func (c Counters) Plus(d Counters) Counters {
	return Counters{c.Steps + d.Steps, c.Proposals + d.Proposals, c.Accepted + d.Accepted}
}
