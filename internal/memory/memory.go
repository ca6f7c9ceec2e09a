// Package memory says whether a job fits in memory, and allocates the large
// arrays that chains access at random.
package memory

import (
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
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
// or Slurm sets, and ulimit -v and -d.
func Check(what string, bytes float64) error {
	const trivial = 16 << 20
	if bytes < trivial || bytes <= available() {
		return nil
	}
	debug.FreeOSMemory() // Garbage is no reason to refuse.
	if left := available(); bytes > left {
		return &ShortageError{what, bytes, math.Max(left, 0)}
	}
	return nil
}

func available() float64 {
	left := allowance()
	if machine, err := mem.VirtualMemory(); err == nil {
		left = math.Min(left, float64(machine.Available))
	}
	return left
}

// allowance returns the bytes that the limits set on this process leave it.
func allowance() float64 {
	used, limits := footprint(), resourceLimits()
	// The runtime never unmaps its heap, so what it has freed still counts as mapped, and can be used again.
	freed := []metrics.Sample{{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(freed)
	left := math.Min(limits.mapped-used.mapped, limits.data-used.data) + float64(freed[0].Value.Uint64()+freed[1].Value.Uint64())
	if limit, err := memlimit.FromCgroup(); err == nil {
		left = math.Min(left, float64(limit)-used.resident)
	}
	return left
}

// A usage is some bytes in each of the ways that the system counts them.
type usage struct{ mapped, data, resident float64 }

// Ulimit returns the lesser of ulimit -v and -d in bytes, and whether either is set.
func Ulimit() (bytes float64, set bool) {
	limits := resourceLimits()
	bytes = math.Min(limits.mapped, limits.data)
	return bytes, !math.IsInf(bytes, 1)
}

// LimitHeap tells the garbage collector of the limits set on this process, which
// it would otherwise pass with half of the heap still garbage. It is for a
// program to call as it starts, and gives way to GOMEMLIMIT.
func LimitHeap() {
	// The rest is for threads, and for holes in the heap. With under the least, the collector would never rest.
	const share, least = 0.75, 32 << 20
	limit := math.Max(share*allowance(), least)
	if os.Getenv("GOMEMLIMIT") == "" && limit < math.MaxInt64 {
		debug.SetMemoryLimit(int64(limit))
	}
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
func Slab[T ~int32 | ~uint32 | ~uint64](n int) []T {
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
