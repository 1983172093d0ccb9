package scan_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"importances/core/cell"
	"importances/core/scan"
)

// padded gives a text with digits in the padding that must never be read.
func padded(text string, width int) *scan.Text {
	data := []byte(text + "\n" + strings.Repeat("7", scan.Padding-1))
	return &scan.Text{Data: data[:len(data):len(data)], End: len(text), Values: make([]float64, width)}
}

// The shortcut may pass over any number but a short one. What it does take must be as strconv and package cell have it.
func TestPlainNumbersAgreeWithTheGeneralReader(t *testing.T) {
	short := regexp.MustCompile(`^-?[1-9]\d{0,5}(\.\d{1,6})?$`)
	rapid.Check(t, func(t *rapid.T) {
		written := rapid.StringMatching(`-?\d{0,9}(\.\d{0,12})?|-?\d{10,21}|[-.0-9e ]{0,12}`).Draw(t, "cell")
		shortcuts := scan.NewShortcuts(2, ',')
		shortcuts.ExpectNumbers(0, '.')
		shortcuts.ExpectNumbers(1, '.')
		text := padded(written+","+written+"\n", 2)
		_, taken := shortcuts.Read(text, 0, 0)
		if taken < 2 && short.MatchString(written) {
			t.Fatalf("%q was passed over", written)
		}
		want, err := strconv.ParseFloat(written, 64)
		number, _ := cell.ParseNumber(written)
		for column, got := range text.Values[:taken] {
			if err != nil || math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%q: got %v, want %v (%v)", written, got, want, err)
			}
			if shape := shortcuts.TakeShapes(column); shape != number.Shape && !strings.HasSuffix(written, ".") {
				t.Fatalf("%q: got shape %d, want %d", written, shape, number.Shape)
			}
		}
	})
}

func TestOnlyKnownLabelsTakeTheShortcut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		labels := rapid.SliceOfNDistinct(rapid.StringMatching(`a{0,17}[a-cé]`), 2, 20, rapid.ID).Draw(t, "labels")
		quote := rapid.SampledFrom([]string{"", `"`}).Draw(t, "quote")
		known := len(labels) / 2
		var dictionary scan.Dictionary
		for _, label := range labels[:known] {
			dictionary.Code([]byte(label))
		}
		shortcuts := scan.NewShortcuts(1, ',')
		shortcuts.ExpectLabels(0, &dictionary)
		for code, label := range labels {
			text := padded(quote+label+quote+"\n", 1)
			_, taken := shortcuts.Read(text, 0, 0)
			if (taken == 1) != (code < known) || taken == 1 && text.Values[0] != float64(code) {
				t.Fatalf("%q: took %d, as %v", label, taken, text.Values)
			}
		}
	})
}

func TestSkimAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The hyphen and the plus are next to the comma in ASCII, where a borrow between bytes would show.
		line := rapid.StringOf(rapid.RuneFrom([]rune(",,,-+a1 é¬\"\x00\x01"))).Draw(t, "line")
		data := []byte(line + rapid.SampledFrom([]string{"\n", "\r"}).Draw(t, "end") + strings.Repeat(",", scan.Padding))
		cells, lineEnd, ok := scan.Skim(data, 0, ',')
		if ok == strings.Contains(line, `"`) || ok && (cells != strings.Count(line, ",")+1 || lineEnd != len(line)) {
			t.Fatalf("got %d cells to %d, %v", cells, lineEnd, ok)
		}
	})
}
