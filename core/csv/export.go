package csv

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"importances/core/ingest"
	"importances/core/table"
)

// exportBufferBytes is a judgement: each write may be a message to another thread, so they should be few.
const exportBufferBytes = 1 << 20

// Export streams the named columns of the source that a dataset was read from, whatever its format, as CSV.
// The columns keep their order. Delimited text keeps its delimiter, and every cell as the file has it.
// Every row of the table is written, even if the dataset holds only a sample.
func Export(ctx context.Context, w io.Writer, dataset *ingest.Dataset, source ingest.Source, names []string) error {
	columns, err := table.Locate(dataset.Names(), names...)
	if err != nil {
		return err
	}
	slices.Sort(columns)
	out := rowWriter{
		buffer:    bufio.NewWriterSize(w, exportBufferBytes),
		delimiter: cmp.Or(dataset.Settings.Delimiter, ","),
		columns:   slices.Compact(columns),
	}
	header := make([]ingest.Cell, len(dataset.Columns))
	for i, name := range dataset.Names() {
		header[i].Text = []byte(name)
	}
	if err := out.write(header); err != nil {
		return err
	}
	if err := dataset.Export(ctx, source, out.write); err != nil {
		return err
	}
	return out.buffer.Flush()
}

// rowWriter writes some columns of each row.
type rowWriter struct {
	buffer    *bufio.Writer
	delimiter string
	columns   []int
	// line is memory that each row uses again.
	line []byte
}

func (w *rowWriter) write(cells []ingest.Cell) error {
	line := w.line[:0]
	for i, column := range w.columns {
		if i > 0 {
			line = append(line, w.delimiter...)
		}
		line = w.appendCell(line, &cells[column])
	}
	if len(line) == 0 {
		line = append(line, `""`...) // or else it would be a blank line, and no row
	}
	line = append(line, '\n')
	w.line = line
	_, err := w.buffer.Write(line)
	return err
}

// appendCell appends a cell as it was written or, if it never was, with quotes where RFC 4180 needs them.
func (w *rowWriter) appendCell(line []byte, cell *ingest.Cell) []byte {
	if cell.Written != nil {
		return append(line, cell.Written...)
	}
	if !bytes.ContainsAny(cell.Text, "\"\r\n"+w.delimiter) {
		return append(line, cell.Text...)
	}
	line = append(line, '"')
	line = append(line, bytes.ReplaceAll(cell.Text, []byte(`"`), []byte(`""`))...)
	return append(line, '"')
}
