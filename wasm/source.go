//go:build js && wasm

package main

import (
	"bufio"
	"io"

	"importances/core/csv"
	"importances/core/table"
)

// columns copies in the source's columns. It returns nil if the source is a file.
func (h host) columns() []table.Column {
	list := h.Call("columns")
	if list.IsNull() {
		return nil
	}
	columns := make([]table.Column, list.Length())
	for i := range columns {
		given := list.Index(i)
		column := &columns[i]
		column.Name = given.Get("name").String()
		column.Kind = table.Kind(given.Get("kind").String())
		valuesParcel := given.Get("values").Int()
		if column.Kind != table.Categorical {
			column.Numbers = takeNumbers[float64](h, valuesParcel)
			continue
		}
		column.Codes = takeNumbers[int32](h, valuesParcel)
		joinedLevels := h.take(given.Get("levels").Int())
		column.Levels = splitJoined(string(joinedLevels))
	}
	return columns
}

// readBufferSize spares small reads a call to JavaScript each. Larger reads go past the buffer.
const readBufferSize = 128 << 10

// source reads the text of the file that prepare has opened.
func (h host) source() csv.Source {
	return func() (io.Reader, int64, error) {
		size, err := await(h.Call("open"))
		if err != nil {
			return nil, 0, err
		}
		return bufio.NewReaderSize(&fileReader{host: h}, readBufferSize), int64(size.Float()), nil
	}
}

// fileReader reads the file that the host has open, which comes as one parcel after another.
type fileReader struct {
	host   host
	parcel int
}

// noParcel has no bytes. The host gives it at the end of the file.
const noParcel = 0

func (r *fileReader) Read(p []byte) (int, error) {
	for {
		n := fill(r.host, p, r.parcel)
		if n > 0 || len(p) == 0 {
			return n, nil
		}
		next, err := await(r.host.Call("read"))
		if err != nil {
			return 0, err
		}
		r.parcel = next.Int()
		if r.parcel == noParcel {
			return 0, io.EOF
		}
	}
}
