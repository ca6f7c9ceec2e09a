package kernels

import (
	"errors"
	"fmt"
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// A Tier is the instruction set that kernels run on.
type Tier uint8

// The tiers. Pass a tier through [Tier.Resolve] before calling kernels on it.
const (
	Auto Tier = iota // the fastest tier that the processor supports
	Portable
	AVX2
)

var tierNames = []string{"auto", "portable", "avx2"}

// Resolve replaces Auto by a concrete tier, and refuses a tier that this
// processor cannot run.
func (t Tier) Resolve() (Tier, error) {
	supported := assembled && cpuid.CPU.Supports(cpuid.AVX2, cpuid.BMI1, cpuid.BMI2, cpuid.POPCNT)
	switch {
	case t > AVX2:
		return 0, fmt.Errorf("unknown kernel tier %d", uint8(t))
	case t == AVX2 && !supported:
		return 0, errors.New("the avx2 kernels need an x86-64 processor with AVX2 and BMI2")
	case t == Portable || !supported:
		return Portable, nil
	}
	return AVX2, nil
}

func (t Tier) String() string { return tierNames[t] }

// MarshalText returns the tier's name.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText sets the tier from its name.
func (t *Tier) UnmarshalText(name []byte) error {
	i := slices.Index(tierNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown kernels %q: choose auto, portable or avx2", name)
	}
	*t = Tier(i)
	return nil
}
