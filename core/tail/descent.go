package tail

import (
	"math"
	"slices"
)

// weighDescent adds to the weights of a window that reaches the lowest values.
//
// There the learner also has g by cell. Adding 1/Σg, over the cells with no greater value
// and no greater guide, leads a walker down to the least guide and never into cells of no
// importance. Each guide above the usual that the descent has gets the share of one value.
// Their law is known, so it cannot be learnt badly.
func (s *space) weighDescent(logWeights []float64, l *learner, logTotal float64) {
	// For each guide, ln Σg up to it, over the values so far.
	below := slices.Repeat([]float64{math.Inf(-1)}, int(s.cells.Edges+1))
	for start := 0; start < len(l.LogSplit); start += len(below) {
		sum := math.Inf(-1)
		for guide, g := range l.LogSplit[start : start+len(below)] {
			sum = logAdd(sum, g)
			below[guide] = logAdd(below[guide], sum)
			logWeights[start+guide] = logAdd(logWeights[start+guide], -below[guide])
			if g-below[guide] > -10 {
				l.Mass += math.Exp(g - below[guide])
			}
		}
	}
	for i, logP := range s.Descent.LogAbove {
		for value := range s.cells.Split {
			cell := s.cells.Of(value, s.cells.Edges+1+int64(i-len(s.Descent.LogAbove)))
			logWeights[cell] = logAdd(logWeights[cell], -logTotal-logP)
		}
	}
	l.Mass += float64(len(s.Descent.LogAbove))
}
