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

	// For G(N, c/N):
	Temperature float64          `json:"temperature"` // T in the weight exp(−diameter/T); 0 means no weight
	Moves       erdosrenyi.Moves `json:"moves"`
}
