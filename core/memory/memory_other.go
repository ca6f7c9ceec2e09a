//go:build !linux

package memory

import "math"

func adviseHuge([]byte) {}

func addressLimit() float64 { return math.Inf(1) }

func footprint() (mapped, resident float64) { return 0, 0 }
