package scan

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"importances/core/table"
)

// Dictionary numbers a column's different labels from 0, in the order in which they come. The zero value is empty.
type Dictionary struct {
	// text holds the labels end to end, and bounds says where each starts, and then where the last stops.
	text   []byte
	bounds []uint32
	// slots is a hash table with linear probing. Its length is a power of two, and it is at most half full.
	// An entry's high half is that of a label's hash, and its low half the label's code plus one.
	slots []uint64
}

const (
	emptySlot = 0
	minSlots  = 8
	// labelOverhead is about the bytes that a label takes beside its text: 4 for its bound, 16 to 32 for its share
	// of the slots, and 16 for the header of the string that it becomes.
	labelOverhead = 48
)

func newEntry(hash uint64, code int) uint64 { return hash>>32<<32 | uint64(code+1) }

// codeIn gives an entry's code, or -1 for an empty slot.
func codeIn(entry uint64) int { return int(uint32(entry)) - 1 }

func sameHash(entry, hash uint64) bool { return (entry^hash)>>32 == 0 }

// homeSlot is where the search for a hash, or for an entry, starts.
func homeSlot(hash uint64, slots int) int { return int(hash>>32) & (slots - 1) }

func nextSlot(slot, slots int) int { return (slot + 1) & (slots - 1) }

// Bytes is the memory that the labels are counted as taking.
func (d *Dictionary) Bytes() int { return len(d.text) + labelOverhead*d.count() }

func (d *Dictionary) count() int { return max(len(d.bounds)-1, 0) }

func (d *Dictionary) label(code int) []byte { return d.text[d.bounds[code]:d.bounds[code+1]] }

// Labels lists the labels by code.
func (d *Dictionary) Labels() []string {
	text := string(d.text) // one allocation, which the labels share
	labels := make([]string, d.count())
	for code := range labels {
		labels[code] = text[d.bounds[code]:d.bounds[code+1]]
	}
	return labels
}

// Code returns a label's number, adding the label if it is new. It fails for one that is not valid UTF-8.
func (d *Dictionary) Code(label []byte) (code int, ok bool) {
	if 2*d.count() >= len(d.slots) {
		d.grow()
	}
	hash := hashLabel(label)
	slot := homeSlot(hash, len(d.slots))
	for d.slots[slot] != emptySlot {
		entry := d.slots[slot]
		if sameHash(entry, hash) && equalBytes(d.label(codeIn(entry)), label) {
			return codeIn(entry), true
		}
		slot = nextSlot(slot, len(d.slots))
	}
	if !utf8.Valid(label) {
		return 0, false
	}
	code = d.count()
	d.text = append(d.text, label...)
	d.text = slices.Grow(d.text, wordBytes) // knownLabels reads the last label in whole words
	d.bounds = append(d.bounds, uint32(len(d.text)))
	d.slots[slot] = newEntry(hash, code)
	return code, true
}

func (d *Dictionary) grow() {
	old := d.slots
	if old == nil {
		d.bounds = []uint32{0}
	}
	d.slots = make([]uint64, max(minSlots, 2*len(old)))
	for _, entry := range old {
		if entry == emptySlot {
			continue
		}
		slot := homeSlot(entry, len(d.slots))
		for d.slots[slot] != emptySlot {
			slot = nextSlot(slot, len(d.slots))
		}
		d.slots[slot] = entry
	}
}

// KeepOnly drops the labels that codes do not use, and renumbers codes to match. It works in place.
func (d *Dictionary) KeepOnly(codes []int32) {
	// Both are by the old code plus one, which gives table.MissingCode a place.
	used := make([]bool, d.count()+1)
	newCodes := make([]int32, d.count()+1)
	newCodes[0] = table.MissingCode
	for _, code := range codes {
		used[code+1] = true
	}

	// Labels only move towards the front, so none is overwritten before its turn.
	old := *d
	d.text = d.text[:0]
	d.bounds = d.bounds[:min(len(d.bounds), 1)]
	clear(d.slots)
	var start uint32
	for code := range old.count() {
		end := old.bounds[code+1]
		if used[code+1] {
			newCode, _ := d.Code(old.text[start:end]) // it was valid before
			newCodes[code+1] = int32(newCode)
		}
		start = end
	}
	for i, code := range codes {
		codes[i] = newCodes[code+1]
	}
}

// hashLabel mixes in a label's whole words, and then one word of the bytes that are left, even if there are none.
func hashLabel(label []byte) uint64 {
	var hash, tail uint64
	length := len(label)
	for at := 0; at+wordBytes <= length; at += wordBytes {
		hash = mixWord(hash, binary.LittleEndian.Uint64(label[at:]))
	}
	if length >= wordBytes {
		// Load the last 8 bytes, and shift out those that are hashed already: at least one, and maybe all.
		tailBytes := length & (wordBytes - 1)
		tail = binary.LittleEndian.Uint64(label[length-wordBytes:]) >> 8 >> (56 - 8*tailBytes)
	} else {
		for i, b := range label {
			tail |= uint64(b) << (8 * i & 63)
		}
	}
	return mixWord(hash, tail)
}

// mixWord adds a word to a hash, of which only the high half is well mixed. The multipliers are SplitMix64's.
func mixWord(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0xbf58476d1ce4e5b9
	return (hash ^ hash>>32) * 0x94d049bb133111eb
}

// equalBytes is bytes.Equal a word at a time, where WebAssembly's runtime would go byte by byte.
func equalBytes(a, b []byte) bool {
	length := len(a)
	if length < wordBytes || length != len(b) {
		return string(a) == string(b)
	}
	last := length - wordBytes
	difference := binary.LittleEndian.Uint64(a[last:]) ^ binary.LittleEndian.Uint64(b[last:])
	for at := 0; at < last; at += wordBytes {
		difference |= binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:])
	}
	return difference == 0
}
