package csv_test

import (
	"context"
	standard "encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/internal/shown"
	"importances/core/table"
)

// spell writes a number in one of the ways that programs do.
func spell(rng *rand.Rand) string {
	v := rng.NormFloat64() * math.Pow10(rng.IntN(12)-5)
	switch rng.IntN(6) {
	case 0:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case 1:
		return strconv.FormatFloat(v, 'f', rng.IntN(26), 64)
	case 2:
		return strconv.FormatFloat(math.Float64frombits(rng.Uint64()>>2), 'e', -1, 64)
	case 3:
		return strconv.FormatInt(rng.Int64()>>rng.IntN(63), 10)
	case 4: // exactly halfway between two floats, or one digit off
		return fmt.Sprintf("%d.%d", 1<<52+rng.Int64N(1<<52), 49+rng.IntN(3))
	}
	return strconv.FormatFloat(v, 'f', rng.IntN(7), 64)
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		labels := rapid.SliceOfN(rapid.StringMatching(`w[a-zé ,;"'\t\n]{0,20}w`), 1, 9).Draw(t, "labels")
		var text strings.Builder
		writer := standard.NewWriter(&text)
		_ = writer.Write([]string{"a", "label", "b", "c"})
		rows := rapid.SampledFrom([]int{1, 5, 40, 40, 40, 40, 40, 40, 40, 6000}).Draw(t, "rows") // the last fills several windows
		for range rows {
			_ = writer.Write([]string{spell(rng), labels[rng.IntN(len(labels))], spell(rng), spell(rng)})
		}
		writer.Flush()
		want, _ := standard.NewReader(strings.NewReader(text.String())).ReadAll()
		file, err := read(text.String(), csv.Options{})
		if err != nil || file.Rows() != rows {
			t.Fatalf("got %v, %v", file, err)
		}
		for row, record := range want[1:] {
			for i, field := range record {
				if c := &file.Columns[i]; i == 1 {
					if c.Levels[c.Codes[row]] != field {
						t.Fatalf("row %d: got %q, want %q", row, c.Levels[c.Codes[row]], field)
					}
				} else if v, _ := strconv.ParseFloat(field, 64); math.Float64bits(v) != math.Float64bits(c.Numbers[row]) {
					t.Fatalf("%s: got %v, want %v", field, c.Numbers[row], v)
				}
			}
		}
	})
}

type dialect struct {
	Delimiter, LineEnd, Pad, Above, Missing, Encoding string
	Commas, QuoteAll, BlankRows, Trailing             bool
}

var dialects = rapid.Custom(func(t *rapid.T) dialect {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	flip := func() bool { return rapid.Bool().Draw(t, "flip") }
	return dialect{
		pick(",", ";", "\t", "|", "   "),
		pick("\n", "\r\n", "\r"),
		pick("", "", " "),
		pick("", "Report\n\n", "# made today\n# by a program\n"),
		pick("NA", "#N/A", "null"), pick("", "bom", "utf-16"), flip(), flip(), flip(), flip(),
	}
})

func (d dialect) write(rows [][]string) string {
	text := strings.ReplaceAll(d.Above, "\n", d.LineEnd)
	for i, row := range rows {
		fields := make([]string, len(row))
		for j, field := range row {
			if field == "" {
				field = d.Missing
			} else if d.Commas {
				field = strings.ReplaceAll(field, ".", ",")
			}
			if d.QuoteAll || strings.ContainsAny(field, d.Delimiter+"\"\n") {
				field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
			}
			fields[j] = d.Pad + field + d.Pad
		}
		if d.Trailing {
			fields = append(fields, "")
		}
		if text += strings.Join(fields, d.Delimiter) + d.LineEnd; d.BlankRows && i%3 == 1 {
			text += strings.Repeat(d.Delimiter, i%2*(len(fields)-1)) + d.LineEnd
		}
	}
	switch d.Encoding {
	case "bom":
		return "\ufeff" + text
	case "utf-16":
		encoded := []byte{0xfe, 0xff}
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = append(encoded, byte(unit>>8), byte(unit))
		}
		return string(encoded)
	}
	return text
}

func TestTablesSurviveAnyDialect(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := make([][]string, 1+rapid.IntRange(4, 30).Draw(t, "rows"))
		var want []string
		var numbers []string // to keep, since one such as -999.99 may pass for a code for missing
		for i := range rapid.IntRange(2, 6).Draw(t, "columns") {
			name, numeric := fmt.Sprint("name", i), i == 0 || rapid.Bool().Draw(t, "numeric")
			rows[0] = append(rows[0], name)
			column := name + ":"
			for row := 1; row < len(rows); row++ {
				field, as := "", "_"
				if row%2 == 1 || rapid.IntRange(0, 3).Draw(t, "missing") > 0 {
					field = rapid.SampledFrom([]string{"red", "dark blue", "Тула", `5" nail`, "a, b", "p;q", "two\nlines"}).Draw(t, "label")
					if as = "'" + field + "'"; numeric {
						field = strconv.FormatFloat(float64(rapid.IntRange(-99999, 99999).Draw(t, "cents"))/100, 'f', -1, 64)
						as = field
						numbers = append(numbers, field)
					}
				}
				rows[row], column = append(rows[row], field), column+" "+as
			}
			want = append(want, column)
		}
		text := dialects.Draw(t, "dialect").write(rows)
		file, err := csv.Read(context.Background(), inChunks(text, rapid.IntRange(1, 300).Draw(t, "chunk")), csv.Options{Keep: numbers})
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if shown.Table(file.Columns) != strings.Join(want, " | ") {
			t.Fatalf("%q:\n got %s\nwant %s", text, shown.Table(file.Columns), strings.Join(want, " | "))
		}
	})
}

// FuzzRead checks that any bytes give a sound table or an error of ours.
func FuzzRead(f *testing.F) {
	for i, c := range layouts {
		f.Add([]byte(c.text[max(0, len(c.text)-200):]), uint8(i))
	}
	f.Add([]byte(declarations+"1,2,'a',?,ill\n{0 1,4 ill}\n"), uint8(0))
	f.Add([]byte("#a,b\n,a,a\n,x,y\ni,,\n\"p\\\"\",1,2\nq,3,4,\nr,5,6\n\nkey: value\n"), uint8(0))
	f.Add([]byte("d,n\n2024-01-31T10:20:30.5+02:00,($1,200.50)\n5 Jan 24,1.23456789012345678e-7%\n"), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		options := []csv.Options{
			{},
			{Ragged: "pad"},
			{Ragged: "skip", Memory: 0.001},
			{Skip: new(2), Header: new(false)},
			{Delimiter: " ", Header: new(true)},
			{Delimiter: ".", Decimal: ",", Dates: "ymd"},
		}
		file, err := read(string(data), options[int(choice)%len(options)])
		if err != nil {
			if fault.From(err).Code == "internal" {
				t.Fatal(err)
			}
			return
		}
		names := map[string]bool{}
		for _, c := range file.Columns {
			if c.Len() != file.Rows() || c.Len() == 0 || names[c.Name] || c.Name == "" {
				t.Fatalf("column %q has %d of %d rows, or a name that is not its own", c.Name, c.Len(), file.Rows())
			}
			names[c.Name] = true
			for row := range c.Len() {
				if c.Kind == table.Categorical && int(c.Codes[row]) >= len(c.Levels) || c.Kind != table.Categorical && math.IsInf(c.Numbers[row], 0) {
					t.Fatalf("column %q is unsound at row %d", c.Name, row)
				}
			}
		}
	})
}

func ExampleRead() {
	text := "Orders\n\nprice;city\n1.234,50 €;Oslo\nn/a;Rome\n"
	file, _ := csv.Read(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
	fmt.Println(file.Columns[0].Numbers, file.Columns[1].Levels, file.Settings.Delimiter)
	// Output: [1234.5 NaN] [Oslo Rome] ;
}
