//go:build unix

package kernels

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guarded returns a copy of s that ends at a page which faults when it is touched.
func guarded[T any](t *testing.T, s []T) []T {
	t.Helper()
	page, size := os.Getpagesize(), len(s)*int(unsafe.Sizeof(s[0]))
	usable := (size/page + 1) * page
	region, err := unix.Mmap(-1, 0, usable+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		err = unix.Mprotect(region[usable:], unix.PROT_NONE)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(region) })
	copied := unsafe.Slice((*T)(unsafe.Pointer(&region[usable-size])), len(s))
	copy(copied, s)
	return copied
}
