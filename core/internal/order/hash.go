package order

import (
	"math"
	"math/bits"
)

// Mix scrambles 64 bits, one to one. The constants are those of SplitMix64.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// HashNumber hashes a number, one to one except that both zeros are alike, and so is every NaN.
func HashNumber(v float64) uint64 {
	const infinity = 0x7ff << 52
	pattern := math.Float64bits(v + 0)
	if pattern&(1<<63-1) > infinity {
		pattern = infinity + 1
	}
	return Mix(pattern + 1)
}

// HashText hashes a string, the same on every run and platform.
func HashText(text string) uint64 {
	hash := uint64(len(text))
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 0x100000001b3
	}
	return Mix(hash)
}

// Index numbers distinct keys 0, 1, 2, ... in order of first appearance.
// On WebAssembly it is several times faster than a map, whose hash needs a 128-bit product.
type Index struct {
	slots []int32 // an ID plus one
	keys  []uint64
	shift uint
}

// NewIndex makes an Index for at most capacity distinct keys.
func NewIndex(capacity int) *Index {
	width := bits.Len(uint(capacity+capacity/2)) | 1
	return &Index{slots: make([]int32, 1<<width), keys: make([]uint64, 0, capacity), shift: uint(64 - width)}
}

// ID returns a key's number.
func (x *Index) ID(key uint64) int32 {
	for slot := int(key * 0x9e3779b97f4a7c15 >> x.shift); ; slot = (slot + 1) & (len(x.slots) - 1) {
		id := x.slots[slot]
		if id == 0 {
			x.keys = append(x.keys, key)
			x.slots[slot] = int32(len(x.keys))
			return int32(len(x.keys)) - 1
		}
		if x.keys[id-1] == key {
			return id - 1
		}
	}
}

// Len counts the distinct keys seen.
func (x *Index) Len() int { return len(x.keys) }

// Copies is memory for Separate. The zero value is ready for use.
type Copies struct {
	// slots holds the place, plus one, of the first with each hash, and counts the repeats by that place.
	slots, counts []uint32
}

// Separate changes each repeat of a hash by its number, so that equal rows get unrelated hashes.
func (c *Copies) Separate(hashes []uint64) {
	width := uint(bits.Len(uint(2*len(hashes)))) | 1
	c.slots, c.counts = Resize(c.slots, 1<<width), Resize(c.counts, len(hashes))
	clear(c.slots)
	clear(c.counts)
	slots, shift := c.slots, (64-width)&63
	for i, hash := range hashes {
		slot := int(hash * 0x9e3779b97f4a7c15 >> shift)
		for slots[slot] != 0 && hashes[slots[slot]-1] != hash {
			slot = (slot + 1) & (len(slots) - 1)
		}
		if first := slots[slot]; first == 0 {
			slots[slot] = uint32(i + 1)
		} else {
			c.counts[first-1]++
			hashes[i] += Mix(uint64(c.counts[first-1]))
		}
	}
}
