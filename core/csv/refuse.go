package csv

import (
	"bytes"

	"importances/core/fault"
)

const (
	adviceSave     = "Open it in the program that made it, and save the table as CSV."
	adviceChoose   = "Choose a CSV file."
	adviceDownload = "If it came from a link, download the raw CSV file instead."
)

// otherFormats lists the files that are mistaken for CSV, by the signature that each starts with.
var otherFormats = []struct {
	signature, name, advice string
	// spaced is set if there may be white space within the signature.
	spaced bool
}{
	{"PK\x03\x04", "a workbook or a zip archive", "Save the sheet as CSV, or unzip the CSV inside.", false},
	{"\xd0\xcf\x11\xe0", "an Excel workbook", "Save the sheet as CSV.", false},
	{"PAR1\x15", "a Parquet file", "Convert it to CSV: in pandas, read_parquet and then to_csv.", false},
	{"ARROW1\x00", "an Arrow file", "Convert it to CSV: in pandas, read_feather and then to_csv.", false},
	{"SQLite format 3\x00", "a SQLite database", "Export one of its tables as CSV.", false},
	{"\x1f\x8b", "compressed with gzip", "Decompress it first.", false},
	{"%PDF-", "a PDF document", adviceChoose, false},
	{"\x89PNG", "an image", adviceChoose, false},
	{"\xff\xd8\xff", "an image", adviceChoose, false},
	{"GIF89a", "an image", adviceChoose, false},
	{"<!doctype html", "a web page", adviceDownload, false},
	{"<html", "a web page", adviceDownload, false},
	{"<?xml", "an XML document", adviceSave, false},
	{`[{"`, "JSON", "Save it as UTF-8 or, in Go, convert it to CSV.", true},
	{`{"`, "JSON", "Save it as UTF-8 or, in Go, convert it to CSV.", true},
}

// The numbers below are judgements.
const (
	// signatureBytes leaves room for white space before and within a signature.
	signatureBytes = 200
	// binaryTestBytes is how far a zero byte is looked for. Text has none, and binary formats have one early.
	binaryTestBytes = 1024
)

// refuseOtherFormats says what to do with a file that is not delimited text.
func refuseOtherFormats(data []byte) error {
	trimmed := bytes.TrimSpace(data[:min(len(data), signatureBytes)])
	withoutSpace := bytes.Join(bytes.Fields(trimmed), nil)
	for _, format := range otherFormats {
		start := trimmed
		if format.spaced {
			start = withoutSpace
		}
		if hasPrefixInAnyCase(start, format.signature) {
			return fault.New("not-text", "This file is %s, not a table in text. %s", format.name, format.advice)
		}
	}
	if bytes.IndexByte(data[:min(len(data), binaryTestBytes)], 0) >= 0 {
		return fault.New("not-text", "This file holds binary data, not a table in text. %s "+
			"If it is UTF-16 without a byte order mark, set encoding to utf-16le.", adviceSave)
	}
	return nil
}

// hasPrefixInAnyCase ignores the case of ASCII letters only. bytes.EqualFold would take all invalid UTF-8 as equal.
func hasPrefixInAnyCase(data []byte, prefix string) bool {
	if len(data) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if lowerASCII(data[i]) != lowerASCII(prefix[i]) {
			return false
		}
	}
	return true
}

func lowerASCII(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b - 'A' + 'a'
	}
	return b
}
