package json

import (
	"math"
	"reflect"
	"strconv"
)

// writer collects the text of one value. Every item of a list or an object is followed by a comma, and close
// takes the last one back.
type writer struct {
	out []byte
	// keys is memory that writeScores reuses.
	keys []string
}

// dynamic writes a value whose type was not known in advance.
func (w *writer) dynamic(value reflect.Value) {
	if !value.IsValid() {
		w.null()
		return
	}
	encoderFor(value.Type()).write(w, value)
}

func (w *writer) byte(b byte) { w.out = append(w.out, b) }

func (w *writer) null() { w.out = append(w.out, "null"...) }

func (w *writer) close(bracket byte) {
	last := len(w.out) - 1
	if w.out[last] == ',' {
		w.out[last] = bracket
		return
	}
	w.byte(bracket)
}

// float writes the shortest number that reads back as the same float of so many bits.
func (w *writer) float(value float64, bits int) {
	switch {
	case math.IsNaN(value):
		w.null()
	case math.IsInf(value, 1):
		w.out = append(w.out, "1e999"...)
	case math.IsInf(value, -1):
		w.out = append(w.out, "-1e999"...)
	default:
		w.out = strconv.AppendFloat(w.out, value, 'g', -1, bits)
	}
}

func (w *writer) key(key string) {
	w.string(key)
	w.byte(':')
}

// string escapes what JSON requires and no more: control characters, the quote and the backslash.
func (w *writer) string(text string) {
	const hexDigits = "0123456789abcdef"
	out := w.out
	out = append(out, '"')
	for i := range len(text) {
		b := text[i]
		if b < ' ' || b == '"' || b == '\\' {
			out = append(out, '\\', 'u', '0', '0', hexDigits[b/16], hexDigits[b%16])
		} else {
			out = append(out, b)
		}
	}
	out = append(out, '"')
	w.out = out
}
