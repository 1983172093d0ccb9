package csv

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// view reads bytes as a string without copying. They must not change while it is in use.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// dictionary numbers a column's different labels, which lie end to end in one slice.
type dictionary struct {
	text []byte
	ends []uint32
	// slots is a hash table: the high half of a label's hash, and its code plus one.
	slots []uint64
}

// labelOverhead is the bytes that a label takes beside its text: its end, its slots and its string header.
const labelOverhead = 48

func (d *dictionary) size() int { return len(d.text) + labelOverhead*len(d.ends) }

func (d *dictionary) label(code int) []byte {
	if code == 0 {
		return d.text[:d.ends[0]]
	}
	return d.text[d.ends[code-1]:d.ends[code]]
}

func (d *dictionary) labels() []string {
	labels := make([]string, len(d.ends))
	for code := range labels {
		labels[code] = view(d.label(code))
	}
	return labels
}

// code returns a label's number, adding it if it is new. It returns -1 for one that is not valid UTF-8.
func (d *dictionary) code(label []byte) int32 {
	if 2*len(d.ends) >= len(d.slots) {
		d.grow()
	}
	hash := hashLabel(label) &^ (1<<32 - 1)
	mask := len(d.slots) - 1
	slot := int(hash>>32) & mask
	for ; d.slots[slot] != 0; slot = (slot + 1) & mask {
		if code := d.slots[slot] ^ hash; code>>32 == 0 && sameBytes(d.label(int(code-1)), label) {
			return int32(code - 1)
		}
	}
	if !utf8.Valid(label) {
		return -1
	}
	d.text = slices.Grow(append(d.text, label...), 8) // so that the last can be read in whole words
	d.ends = append(d.ends, uint32(len(d.text)))
	d.slots[slot] = hash | uint64(len(d.ends))
	return int32(len(d.ends) - 1)
}

func (d *dictionary) grow() {
	old := d.slots
	d.slots = make([]uint64, max(8, 2*len(old)))
	mask := len(d.slots) - 1
	for _, entry := range old {
		if entry != 0 {
			slot := int(entry>>32) & mask
			for d.slots[slot] != 0 {
				slot = (slot + 1) & mask
			}
			d.slots[slot] = entry
		}
	}
}

// keep drops the labels that codes no longer use, in place, and renumbers codes.
func (d *dictionary) keep(codes []int32) {
	renamed := make([]int32, len(d.ends)+1)
	for _, code := range codes {
		renamed[code+1] = 1
	}
	old := *d
	d.text, d.ends = d.text[:0], d.ends[:0]
	clear(d.slots)
	start := uint32(0)
	for code, end := range old.ends {
		if renamed[code+1] != 0 {
			renamed[code+1] = d.code(old.text[start:end])
		}
		start = end
	}
	renamed[0] = -1
	for i, code := range codes {
		codes[i] = renamed[code+1]
	}
}

// The two functions below go a word at a time, where WebAssembly's runtime would go byte by byte.

// hashLabel ends with the bytes that fill no word, even if there are none.
func hashLabel(label []byte) uint64 {
	hash, rest, n := uint64(0), uint64(0), len(label)
	for at := 0; at+8 <= n; at += 8 {
		hash = hashOn(hash, binary.LittleEndian.Uint64(label[at:]))
	}
	if n >= 8 {
		return hashOn(hash, binary.LittleEndian.Uint64(label[n-8:])>>8>>(56-8*(n&7)))
	}
	for i, b := range label {
		rest |= uint64(b) << (8 * i & 63)
	}
	return hashOn(hash, rest)
}

func sameBytes(a, b []byte) bool {
	n := len(a)
	if n < 8 || n != len(b) {
		return string(a) == string(b)
	}
	differ := binary.LittleEndian.Uint64(a[n-8:]) ^ binary.LittleEndian.Uint64(b[n-8:])
	for at := 0; at+8 < n; at += 8 {
		differ |= binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:])
	}
	return differ == 0
}

// hashOn adds a word to a hash, of which the high half is used.
func hashOn(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0xbf58476d1ce4e5b9
	return (hash ^ hash>>32) * 0x94d049bb133111eb
}
