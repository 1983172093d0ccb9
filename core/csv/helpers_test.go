package csv_test

import (
	"bytes"
	"context"
	"io"

	"importances/core/csv"
)

func read(text string, options csv.Options) (*csv.File, error) {
	return csv.Read(context.Background(), csv.Bytes([]byte(text)), options)
}

// inChunks is a source of unknown size that gives at most size bytes at a time.
func inChunks(text string, size int) csv.Source {
	return func() (io.Reader, int64, error) { return &chunked{bytes.NewReader([]byte(text)), size}, 0, nil }
}

type chunked struct {
	io.Reader
	size int
}

func (c *chunked) Read(p []byte) (int, error) { return c.Reader.Read(p[:min(len(p), c.size)]) }
