package order

import "math/bits"

// KeyIndex and RepeatCounter are hash tables with open addressing and linear probing. On WebAssembly they are several times
// faster than a map, whose hash needs a 128-bit product.

// goldenRatio is 2^64 / φ. The top bits of its product with a key give the key's first slot (Fibonacci hashing).
const goldenRatio = 0x9e3779b97f4a7c15

// slotBitsFor returns b such that a table of 2^b slots has more than the given number. b is odd, so it is never 0.
func slotBitsFor(slots int) uint { return uint(bits.Len(uint(slots))) | 1 }

// KeyIndex numbers distinct keys 0, 1, 2, ... in order of first appearance.
type KeyIndex struct {
	// slots holds a key's ID plus one, or 0 if the slot is empty. Its length is a power of two.
	slots []int32
	// keys holds the key of each ID.
	keys []uint64
	// shift leaves as many top bits of a hash as make a slot's number.
	shift uint
}

// NewKeyIndex makes a KeyIndex. The caller must give it no more than capacity distinct keys, since it never grows.
func NewKeyIndex(capacity int) *KeyIndex {
	slotBits := slotBitsFor(capacity + capacity/2) // at most two thirds full, which keeps probes short
	return &KeyIndex{
		slots: make([]int32, 1<<slotBits),
		keys:  make([]uint64, 0, capacity),
		shift: 64 - slotBits,
	}
}

// ID returns a key's number. A new key gets the next one.
func (x *KeyIndex) ID(key uint64) int32 {
	slot := int(key * goldenRatio >> x.shift)
	for {
		stored := x.slots[slot]
		if stored == 0 {
			x.keys = append(x.keys, key)
			x.slots[slot] = int32(len(x.keys))
			return int32(len(x.keys)) - 1
		}
		if x.keys[stored-1] == key {
			return stored - 1
		}
		slot = (slot + 1) & (len(x.slots) - 1)
	}
}

// Len counts the distinct keys seen.
func (x *KeyIndex) Len() int { return len(x.keys) }

// RepeatCounter is the working memory of MakeDistinct, which reuses it. The zero value is ready for use.
type RepeatCounter struct {
	// slots holds the position of a hash's first occurrence plus one, or 0 if the slot is empty.
	slots []uint32
	// repeats counts the later occurrences of a hash, at the position of its first.
	repeats []uint32
}

// MakeDistinct gives equal rows unrelated hashes, in place: it adds Mix(n) to the n-th repeat of a hash.
// The set of hashes that results does not depend on their order.
func (c *RepeatCounter) MakeDistinct(hashes []uint64) {
	slotBits := slotBitsFor(2 * len(hashes)) // at most half full
	c.slots = Resize(c.slots, 1<<slotBits)
	c.repeats = Resize(c.repeats, len(hashes))
	clear(c.slots)
	clear(c.repeats)

	slots, repeats := c.slots, c.repeats
	shift := (64 - slotBits) & 63
	for i, hash := range hashes {
		slot := int(hash * goldenRatio >> shift)
		stored := slots[slot]
		for stored != 0 && hashes[stored-1] != hash {
			slot = (slot + 1) & (len(slots) - 1)
			stored = slots[slot]
		}
		if stored == 0 {
			slots[slot] = uint32(i + 1)
			continue
		}
		first := stored - 1
		repeats[first]++
		hashes[i] += Mix(uint64(repeats[first]))
	}
}
