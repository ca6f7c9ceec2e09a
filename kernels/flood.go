package kernels

// BlockBits is the number of searches that [Tier.Flood] runs at once.
const BlockBits = 256

// A Block holds one bit for each of several breadth-first searches.
type Block [BlockBits / 64]uint64

// Flood advances the searches by one level: for each pair u, v, block u gains
// the bits that block v had, and v those of u. It returns the greatest score
// among the blocks that changed, or -1 if none did. Scores are not negative.
// On entry and on return, spare is a copy of blocks.
func (t Tier) Flood(blocks, spare []Block, pairs []uint32, scores []int32) int32 {
	spare, scores = spare[:len(blocks)], scores[:len(blocks)]
	if t == AVX2 && len(pairs) > 1 {
		return floodAVX2(&blocks[0], &spare[0], &scores[0], len(blocks), &pairs[0], len(pairs)/2)
	}
	for ; len(pairs) > 1; pairs = pairs[2:] {
		spare[pairs[0]].gain(&blocks[pairs[1]])
		spare[pairs[1]].gain(&blocks[pairs[0]])
	}
	best := int32(-1)
	for i := range blocks {
		if blocks[i] != spare[i] {
			blocks[i], best = spare[i], max(best, scores[i])
		}
	}
	return best
}

func (b *Block) gain(c *Block) { b[0], b[1], b[2], b[3] = b[0]|c[0], b[1]|c[1], b[2]|c[2], b[3]|c[3] }
