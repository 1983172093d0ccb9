package csv

import (
	"bufio"
	"context"
	"io"
	"strings"

	"importances/core/table"
	"importances/core/task"
)

// Copy streams the named columns of the source that f was read from, in the file's order and with its delimiter.
// Every row of the table is written, even if f holds only a sample, and every cell as the file has it.
// Titles, blank rows and the rows that a note says were left out are no part of the table.
func (f *File) Copy(ctx context.Context, w io.Writer, source Source, names []string) error {
	columns, err := table.Locate(f.Names(), names...)
	if err != nil {
		return err
	}
	wanted := make([]bool, len(f.layout.names))
	for _, i := range columns {
		wanted[i] = true
	}
	in, err := openInput(source)
	if err != nil {
		return err
	}
	defer in.close()
	r, err := openRows(in, f.layout, &f.Settings)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<20)
	// write ends with a line end, and quotes a row's only cell if it is empty, which would be a blank line.
	var line []byte
	write := func(cell func(i int) []byte) error {
		line = line[:0]
		for i := range wanted {
			if wanted[i] {
				line = append(append(line, cell(i)...), r.delimiter)
			}
		}
		if line = line[:max(len(line)-1, 0)]; len(line) == 0 {
			line = append(line, `""`...)
		}
		line = append(line, '\n')
		_, err := out.Write(line)
		return err
	}
	err = write(func(i int) []byte {
		name := f.layout.names[i]
		if strings.ContainsAny(name, "\"\r\n"+string(r.delimiter)) {
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		return []byte(name)
	})
	for window := in.passed; err == nil; {
		var more bool
		if more, err = r.next(nil); !more {
			break
		}
		if err = write(func(i int) []byte { return r.data[r.fields[i].from:r.fields[i].to] }); err == nil && window != in.passed {
			window, err = in.passed, task.Step(ctx, "Exporting", in.fraction())
		}
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
