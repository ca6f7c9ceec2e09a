//go:build !unix

package kernels

import (
	"slices"
	"testing"
)

func guarded[T any](_ *testing.T, s []T) []T { return slices.Clone(s) }
