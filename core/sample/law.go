package sample

import (
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/switching"
)

// A Law says how graphs are weighted, and by which chain they are drawn. The
// zero Law leaves the ensemble as it is.
type Law struct {
	// For fixed degrees:
	Chain  switching.Kind `json:"chain"`
	Lambda float64        `json:"lambda"` // the activity λ; 0 means 1
	Cutoff *float64       `json:"cutoff"` // ν in the weight λ^min(t, ν); nil means none
	// Decay is R, from 0 to 1: each further triangle on an edge counts R times as much as the one
	// before. Nil means 1, the paper's law, except that a target of clustering may lower it.
	Decay *float64 `json:"decay,omitempty"`

	// For G(N, c/N):
	Temperature float64          `json:"temperature"` // T in the weight exp(−diameter/T); 0 means no weight
	Moves       erdosrenyi.Moves `json:"moves"`
}
