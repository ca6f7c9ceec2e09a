package kernels

import "unsafe"

// A Span is a stretch of memory to prefetch. It does not keep that memory
// alive, and need not: prefetching a stale address is harmless.
type Span struct{ start, end uintptr }

// SpanOf returns the memory of a slice.
func SpanOf[T any](s []T) Span {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(s)))
	return Span{start, start + uintptr(len(s))*unsafe.Sizeof(s[0])}
}

// Prefetch asks for the spans to be brought into the cache. It is only a hint,
// and the portable tier ignores it.
func (t Tier) Prefetch(spans []Span) {
	if t == AVX2 && len(spans) > 0 {
		prefetchAVX2(&spans[0], len(spans))
	}
}
