// Package csv splits delimited text, as people really save it, into rows of cells, and writes such rows.
//
// It streams a file through a small window, works out the delimiter, and undoes quotes. What the cells mean,
// and which row is the header, is for package ingest to decide. It also reads ARFF, which is delimited text below
// a list of its columns.
package csv

import (
	"bytes"
	"context"
	"io"
	"os"

	"importances/core/ingest"
)

// Options says how to read a file. Whatever is left out is worked out from the file itself.
type Options = ingest.Options

// Limits past which a file is refused. They are judgements: far above any real table's, and low enough that
// a quote that is never closed gives an error long before memory runs out.
const (
	MaxColumns    = 100_000
	MaxFieldBytes = 1 << 20
	// MaxRowBytes bounds the one row that must be held whole.
	MaxRowBytes = 64 << 20
)

// Source opens a file from its start. A file is read again when late values show that a column is not
// what it first seemed. The size is that of the whole stream, or 0 if unknown; it only guides memory and
// progress. A reader that is also an io.Closer is closed.
type Source func() (r io.Reader, size int64, err error)

// Bytes is the Source of a file in memory.
func Bytes(data []byte) Source {
	return func() (io.Reader, int64, error) {
		return bytes.NewReader(data), int64(len(data)), nil
	}
}

// Path is the Source of a file on disk.
func Path(path string) Source {
	return func() (io.Reader, int64, error) {
		info, err := os.Stat(path)
		if err != nil {
			return nil, 0, err
		}
		file, err := os.Open(path)
		return file, info.Size(), err
	}
}

// File is a table as it was read from delimited text.
type File struct {
	ingest.Dataset
}

// Read reads a file. It reports progress to, and can be cancelled through, ctx.
func Read(ctx context.Context, source Source, options Options) (*File, error) {
	dataset, err := ingest.Read(ctx, Split(source, options.Delimiter), options)
	if err != nil {
		return nil, err
	}
	return &File{Dataset: *dataset}, nil
}
