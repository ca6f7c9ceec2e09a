//go:build !linux

package memory

import "math"

func adviseHuge([]byte) {}

func resourceLimits() usage { return usage{mapped: math.Inf(1), data: math.Inf(1)} }

func footprint() usage { return usage{} }
