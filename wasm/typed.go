//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"slices"
	"syscall/js"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/table"
)

// typedFile is what the host tells of a workbook, a Parquet file or JSON, whose table it gives as CSV.
// It is a TypedFacts of js/src/formats/typed.ts.
type typedFile struct {
	// named is set if the first row is known to hold the names.
	named  bool
	sheets []string
	sheet  string
	notes  []table.Note
}

// listedSheets is how many sheets a message names before it counts the rest.
const listedSheets = 5

// prepare has the host tell the file's format, which must come before reading it. It returns nil for plain text.
func (h host) prepare(options *ingest.Options) (*typedFile, error) {
	facts, err := await(h.Call("prepare", options.Encoding, options.Sheet, options.Decimal))
	if err != nil || facts.IsNull() {
		return nil, err
	}
	file := &typedFile{named: facts.Get("named").Bool()}
	for _, name := range itemsOf(facts.Get("sheets")) {
		file.sheets = append(file.sheets, name.String())
	}
	for _, note := range itemsOf(facts.Get("notes")) {
		file.notes = append(file.notes, table.Note{Code: note.Get("code").String(), Message: note.Get("message").String()})
	}
	sheet := facts.Get("sheet")
	if !sheet.IsUndefined() {
		file.sheet = sheet.String()
	} else if file.sheets != nil {
		return nil, fault.Unknown("sheet", options.Sheet, file.sheets)
	}
	return file, nil
}

// itemsOf lists the items of an array that may be undefined.
func itemsOf(array js.Value) []js.Value {
	if array.IsUndefined() {
		return nil
	}
	items := make([]js.Value, array.Length())
	for i := range items {
		items[i] = array.Index(i)
	}
	return items
}

// read reads the file's table by the rules for CSV, as far as its format leaves them anything to decide.
func (f *typedFile) read(ctx context.Context, options ingest.Options, h host) (*ingest.Dataset, error) {
	sheetWasChosen := options.Sheet != ""
	options.Delimiter = ","
	options.Sheet = f.sheet
	if f.named {
		options.Skip = new(0)
		options.Header = new(true)
	}
	rows := csv.Split(h.source(), options.Delimiter)
	dataset, err := ingest.Read(ctx, rows, options)
	if h.Call("needsRereading").Bool() {
		dataset, err = ingest.Read(ctx, rows, options)
	}
	if err != nil {
		return nil, f.nameSheet(err)
	}

	dataset.Notes = append(dataset.Notes, f.notes...)
	if len(f.sheets) > 1 && !sheetWasChosen {
		note := table.Notef("sheet", nil, "The sheet %s was read, as the visible one with the most values. %s",
			fault.Quote(f.sheet), f.otherSheets())
		dataset.Notes = append(dataset.Notes, note.WithRemedy(table.ChooseRemedy("sheet")))
	}
	return dataset, nil
}

// nameSheet adds to an error which of several sheets it is about.
func (f *typedFile) nameSheet(err error) error {
	failure := fault.From(err)
	if len(f.sheets) < 2 || failure.Code == "cancelled" {
		return err
	}
	return fault.New(failure.Code, "%s That is in the sheet %s. %s",
		failure.Message, fault.Quote(f.sheet), f.otherSheets())
}

func (f *typedFile) otherSheets() string {
	others := slices.DeleteFunc(slices.Clone(f.sheets), func(name string) bool { return name == f.sheet })
	return fmt.Sprintf("The workbook also has %s: set sheet to read another.", fault.List(others, listedSheets))
}
