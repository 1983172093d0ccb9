package csv

import (
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"importances/core/fault"
)

// Source opens a file from its start. A file is read again when late values show that a column is not
// what it first seemed. The size is that of the whole stream, or 0 if unknown; it only guides memory and
// progress. A reader that is also an io.Closer is closed.
type Source func() (r io.Reader, size int64, err error)

// Bytes is the Source of a file in memory.
func Bytes(data []byte) Source {
	return func() (io.Reader, int64, error) { return bytes.NewReader(data), int64(len(data)), nil }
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

const (
	windowBytes = 256 << 10
	// slack follows the data in a window: a line end that stops every scan, and room to load whole words.
	slack = 48
)

// input is a window on a stream of UTF-8.
type input struct {
	source io.Reader
	text   io.Reader
	size   int64
	// data[at:end] is not yet consumed.
	data    []byte
	at, end int
	// passed counts the bytes before data.
	passed int64
	// final is set once the window reaches the end of the stream, where a line end is added.
	final bool
}

func openInput(source Source) (*input, error) {
	r, size, err := source()
	if err != nil {
		return nil, err
	}
	in := &input{source: r, text: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), size: size}
	in.data = make([]byte, windowBytes+slack)
	if err := in.fill(); err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

func (in *input) close() {
	if closer, ok := in.source.(io.Closer); ok {
		_ = closer.Close() // nothing was written, so nothing can be lost
	}
}

// fill drops what is consumed and reads until the window is full, doubling it if little was consumed.
// Windows therefore never depend on the sizes of the stream's chunks.
func (in *input) fill() error {
	rest := in.data[in.at:in.end]
	if room := len(in.data) - slack; len(rest) > room/2 {
		in.data = make([]byte, 2*room+slack)
	}
	in.passed += int64(in.at)
	in.at, in.end = 0, copy(in.data, rest)
	for room := len(in.data) - slack; in.end < room && !in.final; {
		n, err := in.text.Read(in.data[in.end:room])
		in.end += n
		if errors.Is(err, io.EOF) {
			in.final = true
			in.data[in.end] = '\n'
			in.end++
		} else if err != nil {
			return err
		}
	}
	in.data[in.end] = '\n'
	return nil
}

// fraction is how much of the stream is consumed, or 0 if its size is unknown.
func (in *input) fraction() float64 {
	if in.size <= 0 {
		return 0
	}
	return min(1, float64(in.passed+int64(in.at))/float64(in.size))
}

// refuseOtherFormats says what to do with a file that is not delimited text.
func refuseOtherFormats(head []byte) error {
	const save = "Open it in the program that made it, and save the table as CSV."
	const choose = "Choose a CSV file."
	for _, format := range []struct{ start, what, advice string }{
		{"PK\x03\x04", "a workbook or a zip archive", "Save the sheet as CSV, or unzip the CSV inside."},
		{"\xd0\xcf\x11\xe0", "an Excel workbook", "Save the sheet as CSV."},
		{"PAR1\x15", "a Parquet file", "Convert it to CSV: in pandas, read_parquet and then to_csv."},
		{"ARROW1\x00", "an Arrow file", "Convert it to CSV: in pandas, read_feather and then to_csv."},
		{"SQLite format 3\x00", "a SQLite database", "Export one of its tables as CSV."},
		{"\x1f\x8b", "compressed with gzip", "Decompress it first."},
		{"%PDF-", "a PDF document", choose},
		{"\x89PNG", "an image", choose},
		{"\xff\xd8\xff", "an image", choose},
		{"GIF89a", "an image", choose},
		{"<!doctype html", "a web page", "If it came from a link, download the raw CSV file instead."},
		{"<html", "a web page", "If it came from a link, download the raw CSV file instead."},
		{"<?xml", "an XML document", save},
		{`[{"`, "JSON", "Convert it to CSV."},
		{`{"`, "JSON", "Convert it to CSV."},
	} {
		start := bytes.TrimSpace(head[:min(len(head), 200)])
		if format.what == "JSON" {
			start = bytes.Join(bytes.Fields(start), nil)
		}
		if len(start) >= len(format.start) && equalFold(start[:len(format.start)], format.start) {
			return fault.New("not-text", "This file is %s, not a table in text. %s", format.what, format.advice)
		}
	}
	if bytes.IndexByte(head[:min(len(head), 1024)], 0) >= 0 {
		return fault.New("not-text", "This file holds binary data, not a table in text. %s "+
			"If it is UTF-16 without a byte order mark, set encoding to utf-16le.", save)
	}
	return nil
}

// equalFold compares bytes, ignoring the case of ASCII letters only.
func equalFold(a []byte, b string) bool {
	for i, c := range a {
		if c != b[i] && (!isLetter(c) || c^0x20 != b[i]) {
			return false
		}
	}
	return true
}

func badEncoding(line int) error {
	return fault.New("encoding", "Line %s is not valid UTF-8, so the file is probably in another encoding. "+
		"Set encoding to its name, such as windows-1252 or windows-1251, or save the file as UTF-8.", fault.Number(line))
}
