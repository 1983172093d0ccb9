package table

import "fmt"

// Note is something that a user should know about the data or a score.
type Note struct {
	// Code is stable; docs/notes.md lists them all.
	Code string `json:"code"`
	// Message says what was seen and what to do about it.
	Message string `json:"message"`
	// Columns names the columns concerned.
	Columns []string `json:"columns,omitempty"`
	// Metric is the id of the metric concerned.
	Metric string `json:"metric,omitempty"`
	// Values holds the cell values concerned.
	Values []string `json:"values,omitempty"`
	// Remedy is set if a change of options would act on the note.
	Remedy *Remedy `json:"remedy,omitempty"`
}

// Notef formats a Note.
func Notef(code string, columns []string, format string, args ...any) Note {
	return Note{Code: code, Columns: columns, Message: fmt.Sprintf(format, args...)}
}
