// Package memory says whether a job fits in memory, and allocates the large
// arrays that chains access at random.
package memory

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"
)

// A ShortageError refuses a job before it allocates.
type ShortageError struct {
	What            string
	Need, Available float64 // in bytes
}

func (e *ShortageError) Error() string {
	return fmt.Sprintf("too large for the memory available: %s would need about %s, and there is %s",
		e.What, humanize.SIWithDigits(e.Need, 1, "B"), humanize.SIWithDigits(e.Available, 1, "B"))
}

// Check returns a [ShortageError] if the process cannot have this many more
// bytes. It heeds the machine's free memory, the control group that a container
// or Slurm sets, and ulimit -v.
func Check(what string, bytes float64) error {
	const trivial = 16 << 20
	if bytes < trivial {
		return nil
	}
	mapped, resident := footprint()
	available := addressLimit() - mapped
	if machine, err := mem.VirtualMemory(); err == nil {
		available = math.Min(available, float64(machine.Available))
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		available = math.Min(available, float64(limit)-resident)
	}
	if bytes > available {
		return &ShortageError{what, bytes, math.Max(available, 0)}
	}
	return nil
}

const (
	cacheLine = 64
	hugePage  = 2 << 20
	// Below this size an array's pages fit in the first-level TLB.
	hugeFrom = 256 << 10
)

// Slab returns n zeros that start on a cache line and share none with another
// allocation. A large slab is placed on huge pages where the system has them.
// The garbage collector frees it as usual.
func Slab[T ~uint32 | ~uint64](n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	align := alignment(n * size)
	bytes := (n*size + align - 1) / align * align
	raw := make([]T, (bytes+align)/size)
	skip := int(-uintptr(unsafe.Pointer(&raw[0]))%uintptr(align)) / size
	if align == hugePage {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(&raw[skip])), bytes))
	}
	return raw[skip : skip+n : skip+n]
}

// SlabBytes returns the memory that a slab of the given size occupies.
func SlabBytes(bytes float64) float64 {
	align := float64(alignment(int(math.Min(bytes, hugeFrom))))
	return math.Ceil(bytes/align) * align
}

func alignment(bytes int) int {
	if bytes >= hugeFrom {
		return hugePage
	}
	return cacheLine
}
