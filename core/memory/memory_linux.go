package memory

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// adviseHuge is a hint, which a kernel without transparent huge pages refuses.
func adviseHuge(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) }

func addressLimit() float64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil {
		return math.Inf(1)
	}
	return float64(limit.Cur)
}

// footprint returns the bytes that the process has mapped and has resident, or
// zeros where there is no /proc.
func footprint() (mapped, resident float64) {
	pages, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(pages), &mapped, &resident)
	return mapped * float64(os.Getpagesize()), resident * float64(os.Getpagesize())
}
