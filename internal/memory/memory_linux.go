package memory

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// adviseHuge is a hint, which a kernel without transparent huge pages refuses. The pages must be all
// zeros. The heap may have used them before as small ones, so they are dropped, to come back as huge zeros.
func adviseHuge(pages []byte) {
	if unix.Madvise(pages, unix.MADV_HUGEPAGE) == nil {
		_ = unix.Madvise(pages, unix.MADV_DONTNEED)
	}
}

func resourceLimits() usage {
	return usage{mapped: resourceLimit(unix.RLIMIT_AS), data: resourceLimit(unix.RLIMIT_DATA)}
}

func resourceLimit(resource int) float64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
		return math.Inf(1)
	}
	return float64(limit.Cur)
}

// footprint returns what the process uses, or zeros where there is no /proc.
func footprint() usage {
	var mapped, resident, data, other float64
	pages, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(pages), &mapped, &resident, &other, &other, &other, &data)
	size := float64(os.Getpagesize())
	return usage{mapped: mapped * size, data: data * size, resident: resident * size}
}
