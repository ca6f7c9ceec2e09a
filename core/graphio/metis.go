package graphio

import "bytes"

// readMETIS reads a line of neighbours for each vertex, so a blank line is an
// isolated vertex. The header's third field says which numbers are weights.
func readMETIS(l *lines, b *builder) error {
	l.nextContent()
	header, err := l.sizes(bytes.Fields(l.text))
	if err != nil || len(header) < 2 || len(header) > 4 {
		return l.errorf("expected a METIS header, \"vertices edges [fmt [ncon]]\": name the format if it is another")
	}
	headerLine := l.number
	header = append(header, 0, 0)
	n, m, flags := header[0], header[1], header[2]
	if flags > 111 || flags%10 > 1 || flags/10%10 > 1 {
		return l.errorf("the fmt field is %d, and each of its three digits must be 0 or 1", flags)
	}
	skip, stride := flags/100+flags/10%10*max(header[3], 1), 1+flags%10
	if skip > 0 {
		b.notef("the vertices' weights ignored")
	}
	b.declare(n, 1)
	var fields [][]byte
	// An arc and its opposite cancel in this sum, and nothing else is likely to.
	var balance uint64
	u, ends, loops := int32(0), 0, 0
	for l.next() {
		fields = l.words(fields)
		if len(fields) > 0 && isMarker(fields[0][0]) || len(fields) == 0 && int(u) == n {
			continue
		}
		if int(u) == n {
			return l.errorf("there are more lines than the %d vertices declared (a blank line counts as a vertex)", n)
		}
		if len(fields) > 0 && (len(fields) < skip || (len(fields)-skip)%stride != 0) {
			return l.errorf("a weight that the header promises is missing")
		}
		for i := skip; i < len(fields); i += stride {
			v, err := l.index(fields[i], n)
			if err != nil {
				return err
			}
			balance += scramble(u, v) - scramble(v, u)
			ends++
			if u == v {
				loops++
			}
			weight := noWeight
			if stride > 1 {
				weight = weightOf(fields[i+1])
			}
			if u <= v {
				if err := b.add(u, v, weight, false); err != nil {
					return err
				}
			}
		}
		u++
	}
	// Missing last lines are harmless if the counts hold: editors strip blank ones.
	if ends != 2*m && ends+loops != 2*m {
		return errorAt(headerLine, "the header declares %d edges, each to be listed twice, but %d neighbours are listed", m, ends)
	}
	if balance != 0 {
		return errorAt(headerLine, "some edge is listed at one end only (a blank line counts as a vertex)")
	}
	return nil
}

func scramble(u, v int32) uint64 {
	x := (uint64(u)<<32 | uint64(v)) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return x ^ x>>32
}
