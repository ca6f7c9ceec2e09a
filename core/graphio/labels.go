package graphio

import (
	"encoding/binary"

	"graphmcmc/internal/memory"
)

// labels holds the text that stands for each vertex in an edge. A short text is
// kept in the vertex's own slot, so that writing it costs one cache miss.
type labels struct {
	slots []uint64 // two for each vertex
	long  [][]byte
}

// A slot is up to 15 bytes and then their number, or an index into the long texts and then isLong.
type slot [2]uint64

const (
	slotBytes = 16
	isLong    = slotBytes
)

func newLabels(n int) labels { return labels{slots: memory.Slab[uint64](2 * n)} }

func (l *labels) set(v int, text []byte) {
	var packed [slotBytes]byte
	packed[slotBytes-1] = byte(min(len(text), isLong))
	if len(text) < slotBytes {
		copy(packed[:], text)
	} else {
		binary.LittleEndian.PutUint64(packed[:], uint64(len(l.long)))
		l.long = append(l.long, append([]byte(nil), text...))
	}
	l.slots[2*v], l.slots[2*v+1] = binary.LittleEndian.Uint64(packed[:]), binary.LittleEndian.Uint64(packed[8:])
}

func (l *labels) slot(v int32) slot { return slot(l.slots[2*int(v):]) }

func (l *labels) append(dst []byte, s slot) []byte {
	size := int(s[1] >> 56)
	if size == isLong {
		return append(dst, l.long[s[0]]...)
	}
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, s[0]), s[1])[:len(dst)+size]
}
