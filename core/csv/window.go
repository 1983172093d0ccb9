package csv

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"importances/core/scan"
)

// windowBytes is a judgement: small enough to stay in a processor's cache, and large enough that few rows are cut.
const windowBytes = 256 << 10

// window is the part of a stream of UTF-8 that is in memory.
type window struct {
	// stream is what the source opened, and decoded is that as UTF-8 without a byte order mark.
	stream, decoded io.Reader
	streamSize      int64
	// data[at:end] is not yet consumed. A line end follows it, as the first byte of scan.Padding.
	data    []byte
	at, end int
	// offset counts the bytes before data.
	offset int64
	// final is set once the window reaches the end of the stream, where a line end is added to the text.
	final bool
}

func openWindow(source Source) (*window, error) {
	stream, size, err := source()
	if err != nil {
		return nil, err
	}
	w := &window{
		stream:     stream,
		decoded:    transform.NewReader(stream, unicode.BOMOverride(transform.Nop)),
		streamSize: size,
		data:       make([]byte, windowBytes+scan.Padding),
	}
	if err := w.fill(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// room is the most text that the window holds.
func (w *window) room() int { return len(w.data) - scan.Padding }

// fill drops what is consumed and reads until the window is full, doubling it if little was consumed.
// Windows therefore never depend on the sizes of the stream's chunks.
func (w *window) fill() error {
	unconsumed := w.data[w.at:w.end]
	if len(unconsumed) > w.room()/2 {
		w.data = make([]byte, 2*w.room()+scan.Padding)
	}
	w.offset += int64(w.at)
	w.at = 0
	w.end = copy(w.data, unconsumed)
	for w.end < w.room() && !w.final {
		n, err := w.decoded.Read(w.data[w.end:w.room()])
		w.end += n
		if errors.Is(err, io.EOF) {
			w.final = true
			w.data[w.end] = '\n'
			w.end++
		} else if err != nil {
			return err
		}
	}
	w.data[w.end] = '\n'
	return nil
}

func (w *window) Position() int64 { return w.offset }

func (w *window) Fraction() float64 {
	if w.streamSize <= 0 {
		return 0
	}
	consumed := w.offset + int64(w.at)
	return min(1, float64(consumed)/float64(w.streamSize))
}

func (w *window) Close() {
	if closer, ok := w.stream.(io.Closer); ok {
		_ = closer.Close() // nothing was written, so nothing can be lost
	}
}
