package csv_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/fault"
)

// dirt holds ways to spoil the cells of a row.
var dirt = []func(rng *rand.Rand, cells []string) []string{
	func(rng *rand.Rand, cells []string) []string {
		cells[rng.IntN(len(cells))] = []string{"unknown", "<0.1", "", "n/a", "kg", "Total", "2020"}[rng.IntN(7)]
		return cells
	},
	func(_ *rand.Rand, cells []string) []string { cells[0] = "#" + cells[0]; return cells },
	func(_ *rand.Rand, cells []string) []string { return append(cells, "") },
	func(_ *rand.Rand, cells []string) []string { return append(cells, "extra") },
	func(rng *rand.Rand, cells []string) []string { return cells[:1+rng.IntN(len(cells))] },
	func(_ *rand.Rand, cells []string) []string {
		return strings.Fields("one two three four five")[:len(cells)]
	},
	func(_ *rand.Rand, cells []string) []string { return make([]string, len(cells)) },
	func(*rand.Rand, []string) []string { return []string{"# a remark", " and more"} },
}

// linesInNotes counts the lines that are not blank, and that the notes say were left out.
func linesInNotes(file *csv.File, lines []string) int {
	leftOut := regexp.MustCompile(`^(\d+) rows? \w+ (left out|taken as part of the header)`)
	count := 0
	for _, note := range file.Notes {
		if match := leftOut.FindStringSubmatch(note.Message); match != nil {
			rows, _ := strconv.Atoi(match[1])
			count += rows
		}
		switch note.Code {
		case "repeated-header":
			count += len(regexp.MustCompile(`\d+`).FindAllString(note.Message, -1))
		case "skipped-lines":
			count += countFilled(lines[:*file.Settings.Skip])
		}
	}
	return count
}

func countFilled(lines []string) int {
	return len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.Trim(line, ",") == "" }))
}

func TestEveryLineIsARowBlankAHeaderOrCountedInANote(t *testing.T) {
	kinds := []string{"{i}", "#{i}", "s{i}", "{n}", "{x}", "{d}", "{w}", "{red/blue/green}", "{x}", "{yes/}"}
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var names, pattern []string
		for i := range 2 + rng.IntN(4) {
			names = append(names, fmt.Sprintf("%s%c", []string{"", "#"}[rng.IntN(8)/7], 'p'+i))
			pattern = append(pattern, kinds[rng.IntN(len(kinds))])
		}
		rows := strings.Fields(body([]int{25, 60, 150}[rng.IntN(3)], strings.Join(pattern, ",")))
		spoilt := map[int]bool{rng.IntN(2) * rng.IntN(len(rows)): true, rng.IntN(len(rows)): true}
		for at := range rows {
			if spoilt[at] {
				rows[at] = strings.Join(dirt[rng.IntN(len(dirt))](rng, strings.Split(rows[at], ",")), ",")
			}
		}
		header := strings.Join(names, ",")
		if rng.IntN(4) == 0 {
			rows = slices.Insert(rows, 5+rng.IntN(20), header)
		}
		above := [][]string{nil, {"A title", ""}, {"# one", "# two", "# three"}}[rng.IntN(3)]
		below := [][]string{nil, {"", "Source: us, 2020"}}[rng.IntN(2)]
		lines := slices.Concat(above, []string{header}, rows, below)
		text := strings.Join(lines, "\n")

		file, err := read(text, csv.Options{})
		if err != nil {
			if fault.From(err).Code != "ragged" || len(rows) > 40 { // in a short table, two rows are over 5%
				t.Errorf("seed %d: %v\n%.150s", seed, err, text)
			}
			continue
		}
		accounted := file.Rows() + linesInNotes(file, lines)
		if *file.Settings.Header {
			accounted++
		}
		if accounted != countFilled(lines) {
			t.Errorf("seed %d: %d of %d lines are accounted for\n%.150s", seed, accounted, countFilled(lines), text)
		}
		mayBeNames := slices.ContainsFunc(rows[:3], func(row string) bool { return strings.HasPrefix(row, "one,two") })
		if !mayBeNames && (file.Rows() < countFilled(rows)-len(spoilt)-1 || !slices.Equal(file.Names(), names)) {
			t.Errorf("seed %d: got %d of %d rows, named %v\n%.150s", seed, file.Rows(), len(rows), file.Names(), text)
		}
	}
}
