package csv_test

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"importances/core/csv"
	"importances/core/table"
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

// cell writes a value so that its kind shows: 1.5, 'label', @2020-01-31T00:00:00, or _ for a gap.
func cell(c *table.Column, row int) string {
	switch {
	case !c.Has(row):
		return "_"
	case c.Kind == table.Categorical:
		return "'" + c.Levels[c.Codes[row]] + "'"
	case c.Kind == table.Date:
		text := time.UnixMilli(int64(math.Round(1000 * c.Numbers[row]))).UTC().Format("@2006-01-02T15:04:05.999")
		return strings.TrimSuffix(text, "T00:00:00")
	}
	return strconv.FormatFloat(c.Numbers[row], 'g', -1, 64)
}

func cells(c *table.Column) string {
	list := make([]string, c.Len())
	for row := range list {
		list[row] = cell(c, row)
	}
	return strings.Join(list, " ")
}

// show writes a table as "name: cells | name: cells".
func show(file *csv.File) string {
	var columns []string
	for i := range file.Columns {
		columns = append(columns, file.Columns[i].Name+": "+cells(&file.Columns[i]))
	}
	return strings.Join(columns, " | ")
}

func codes(file *csv.File) string {
	var list []string
	for _, note := range file.Notes {
		list = append(list, note.Code)
	}
	slices.Sort(list)
	return strings.Join(slices.Compact(list), " ")
}
