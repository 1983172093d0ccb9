package ingest_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"importances/core/ingest"
)

// grid is the least that a format must be: rows of texts, with no delimiter and no shortcuts.
type grid struct {
	rows   [][]string
	header []string
	// next is the place of the next row.
	next int
}

func gridOf(rows [][]string) ingest.Source {
	return func() (ingest.Rows, error) { return &grid{rows: rows}, nil }
}

func (g *grid) Head(skip *int) (*ingest.Head, error) {
	var head []ingest.HeadRow
	for i, cells := range g.rows[:min(len(g.rows), 100)] {
		row := ingest.NewHeadRow(i+1, cells)
		if row.Filled > 0 && (skip == nil || i >= *skip) {
			head = append(head, row)
		}
	}
	return ingest.NewHead(head), nil
}

func (g *grid) Start(skip int, header bool) error {
	g.next = skip
	if header {
		g.header = g.rows[skip]
		g.next++
	}
	return nil
}

func (g *grid) Next(row *ingest.Row) (bool, error) {
	if g.next == len(g.rows) {
		return false, nil
	}
	row.Cells = row.Cells[:0]
	for column, text := range g.rows[g.next] {
		row.Cells = append(row.Cells, ingest.Cell{Column: column, Text: []byte(text)})
	}
	g.next++
	row.Line = g.next
	row.Width = len(row.Cells)
	row.Last = g.next == len(g.rows)
	return true, nil
}

func (g *grid) RepeatsHeader() bool { return slices.Equal(g.rows[g.next-1], g.header) }

func (g *grid) SeenRecently(text []byte) bool {
	return slices.ContainsFunc(g.rows[:g.next-1], func(row []string) bool { return slices.Contains(row, string(text)) })
}

// Position takes each row as 10 bytes, in steps of 10,000 rows.
func (g *grid) Position() int64   { return int64(g.next / 10_000 * 100_000) }
func (g *grid) Fraction() float64 { return float64(g.next) / float64(len(g.rows)) }
func (g *grid) Close()            {}

// rowsOf takes rows with " / " between them, and cells with "|".
func rowsOf(text string) [][]string {
	var rows [][]string
	for line := range strings.SplitSeq(text, " / ") {
		rows = append(rows, strings.Split(line, "|"))
	}
	return rows
}

func read(t *testing.T, rows [][]string, options ingest.Options) *ingest.Dataset {
	t.Helper()
	dataset, err := ingest.Read(context.Background(), gridOf(rows), options)
	if err != nil {
		t.Fatal(err)
	}
	return dataset
}
