//go:build !linux

package session

// Off Linux, workers run wherever the scheduler puts them.
type placement struct{}

func (*placement) begin()             {}
func (*placement) end()               {}
func (*placement) during(work func()) { work() }
