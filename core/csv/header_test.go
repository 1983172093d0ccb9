package csv_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/internal/shown"
)

// body writes rows from a pattern. In it, {i} counts, {n} is a whole number, {x} a decimal, {d} a date, {w} a word
// of its own, and {a/b} one of the choices.
func body(rows int, pattern string) string {
	rng := rand.New(rand.NewPCG(1, 2))
	field := regexp.MustCompile(`\{[^}]*\}`)
	var text strings.Builder
	for i := range rows {
		text.WriteString(field.ReplaceAllStringFunc(pattern, func(name string) string {
			switch name {
			case "{i}":
				return strconv.Itoa(i + 1)
			case "{n}":
				return strconv.Itoa(10 + rng.IntN(80))
			case "{x}":
				return fmt.Sprintf("%.2f", 1+50*rng.Float64())
			case "{d}":
				return fmt.Sprintf("2021-%02d-%02d", 1+i/28%12, 1+i%28)
			case "{w}":
				return fmt.Sprintf("W%c%c%c", 'a'+i%26, 'a'+i/26%26, 'a'+rng.IntN(26))
			}
			choices := strings.Split(strings.Trim(name, "{}"), "/")
			return choices[rng.IntN(len(choices))]
		}) + "\n")
	}
	return text.String()
}

// checkShape reads a text, again with its settings, and again for an export.
func checkShape(t *testing.T, text, names string, rows int, notes string) {
	t.Helper()
	file, err := read(text, csv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	structural := regexp.MustCompile(`header-width|no-header|not-data|ragged|renamed|repeated-header|row-names|skipped-lines`)
	gotNotes := strings.Join(structural.FindAllString(shown.Codes(file.Notes), -1), " ")
	if got := strings.Join(file.Names(), "|"); got != names || file.Rows() != rows || gotNotes != notes {
		t.Fatalf("\n got %s, %d rows [%s]\nwant %s, %d rows [%s]", got, file.Rows(), gotNotes, names, rows, notes)
	}
	if again, err := read(text, file.Settings); err != nil || shown.Table(again.Columns) != shown.Table(file.Columns) {
		t.Errorf("its settings do not read it again: %v", err)
	}
	var out strings.Builder
	source := csv.Split(csv.Bytes([]byte(text)), file.Settings.Delimiter)
	if err := csv.Export(context.Background(), &out, &file.Dataset, source, file.Names()); err != nil {
		t.Fatal(err)
	}
	exported, err := read(out.String(), csv.Options{Delimiter: file.Settings.Delimiter, Skip: new(0), Header: new(true)})
	if err != nil || shown.Table(exported.Columns) != shown.Table(file.Columns) {
		t.Errorf("its export is another table: %v", err)
	}
}

func TestHeadersAndShapes(t *testing.T) {
	const skipped, lower, both = "skipped-lines", "not-data", "not-data skipped-lines"
	measures := body(40, "{d},{x},{x}")
	people := body(40, "{w},{n},{n}")
	labels := body(40, "{red/blue},{S/M/L},{yes/no}")
	orders := body(40, "{Nut/Bolt},{n},{x},")
	for _, c := range []struct {
		name, text, names string
		rows              int
		notes             string
	}{
		{"one question", "ID,Q\n,Response\n" + body(40, "{i},{Yes/No}"), "ID|Q", 40, lower},
		{
			"options below a question",
			"ID,Date,Mail,Which?,,,Why?\n,,,Tea,Milk,Other (please specify),Open-Ended Response\n" +
				body(40, "{i},{d},,{Tea/},{Milk/},,{w}"),
			"ID|Date|Mail|Which? Tea|Which? Milk|Which? Other (please specify)|Why?", 40, lower,
		},
		{
			"options that are fuller than their question",
			"ID,Which?,,,\n,A,B,C,D\n" + body(40, "{i},{A/},{B/},{C/},{D/}"),
			"ID|Which? A|Which? B|Which? C|Which? D", 40, lower,
		},
		{"options that are numbers", "ID,Rate,,\n,1,2,3\n" + body(40, "{i},{1/},{2/},{3/}"), "ID|Rate 1|Rate 2|Rate 3", 40, lower},
		{
			"a survey without numbers",
			"Who,Tea?,Milk?\n,Response,Response\n" + body(40, "{w},{Yes/No},{Yes/No}"), "Who|Tea?|Milk?", 40, lower,
		},
		{
			"questions on several lines, and their codes",
			"Start,Q1,Q2\nStart Date,\"Age,\nin years\",Height?\n" + `"{""Id"":""s""}","{""Id"":""Q1""}","{""Id"":""Q2""}"` + "\n" + measures,
			"Start|Q1|Q2", 40, lower,
		},
		{"questions above labels", "Q1,Q2,Q3\nColour?,Size?,Again?\n" + labels, "Q1|Q2|Q3", 40, lower},
		{
			"a logger",
			"TOA5,Roof,CR1000,1234,Std.22,CPU:a.CR1,5678,Hourly\nTIMESTAMP,RECORD,Batt,Temp\nTS,RN,Volts,Deg C\n,,Min,Avg\n" +
				body(40, "{d},{i},{x},{x}"),
			"TIMESTAMP|RECORD|Batt|Temp", 40, both,
		},
		{
			"a logger as wide as its first line",
			"TOA5,Roof,CR1000,1234\nTIMESTAMP,RECORD,Batt,Temp\nTS,RN,Volts,Deg C\n,,Min,Avg\n" + body(40, "{d},{i},{x},{x}"),
			"TIMESTAMP|RECORD|Batt|Temp", 40, both,
		},
		{"metadata and a blank line", "lat,lon,height\n52.5,13.4,38\n\nhour,t,rain\n" + body(40, "{i},{x},{x}"), "hour|t|rain", 40, skipped},
		{"metadata and none", "lat,lon,height\n52.5,13.4,38\nhour,t,rain\n" + body(40, "{i},{x},{x}"), "hour|t|rain", 40, skipped},
		{"wider metadata", "lat,lon,height,zone\n52.5,13.4,38,GMT\n\ntime,t,rain\n" + measures, "time|t|rain", 40, skipped},
		{"more details than rows", body(20, "{w},{w}") + "\ntime,t,rain\n" + body(8, "{d},{x},{x}"), "time|t|rain", 8, skipped},
		{"pandas, two levels", ",a,a,b,b\n,min,max,min,max\nshop,,,,\n" + body(9, "{w},{x},{x},{x},{x}"), "shop|a min|a max|b min|b max", 9, lower},
		{"pandas, a pivot", ",sales,sales\nyear,2019,2020\nshop,,\n" + people, "shop|sales 2019|sales 2020", 40, lower},
		{"pandas, one group", ",a,a\nstat,min,max\nshop,,\n" + people, "shop|a min|a max", 40, lower},
		{"pandas, named levels", "Price,Close,High\nTicker,AB,AB\nDate,,\n" + measures, "Date|Close|High", 40, lower},
		{"merged groups", ",Left,,Right,\nid,x,y,x,y\n" + body(40, "{i},{x},{x},{x},{x}"), "id|Left x|Left y|Right x|Right y", 40, lower},
		{"groups that no name needs", ",Body,\nname,age,mass\n" + people, "name|age|mass", 40, skipped},
		{"one unit", "name,age,mass\n,,kg\n" + people, "name|age|mass", 40, lower},
		{"one unit among dashes", "name,age,mass\n-,-,[kg]\n" + people, "name|age|mass", 40, lower},
		{"a short row of units", "name,age,mass\n,years\n" + people, "name|age|mass", 40, lower},
		{"units fuller than the names", ",age,mass\nunit,years,kg\n" + people, "column 1|age|mass", 40, lower},
		{"types", "id,name,age\nint,string,int\n" + body(40, "{i},{w},{n}"), "id|name|age", 40, lower},
		{"field widths", "by,day,flow,flag\n5s,20d,14n,10s\n" + body(40, "US,{d},{x},A"), "by|day|flow|flag", 40, lower},
		{"units in a comment", "#day wind gust\n#dy m/s m/s\n" + body(40, "{i} {x} {x}"), "#day|wind|gust", 40, lower},
		{
			"rare labels in the first row",
			"name,city,job,remark\nAda,Lima,pilot,Why not?\n" + body(40, "{w},{Rome/Oslo},{cook/vet},{ok/bad}"),
			"name|city|job|remark", 41, "",
		},
		{"two questions", "Id,Q1,Q2\nWho,Team?,Happy?\n" + body(40, "{w},{A/B},{Yes/No}"), "Id|Q1|Q2", 40, lower},
		{"a unit of 1", "a,b,c\nm/s,1,kg\n" + body(40, "{x},{x},{x}"), "a|b|c", 40, lower},
		{"names that are ranges", "town,18-25,26-35\n" + people, "town|18-25|26-35", 40, ""},
		{"names that are distances", "name,100m,200m\n" + people, "name|100m|200m", 40, ""},
		{"names that are wavelengths", "id,400.5,410.5,420.5\n" + body(40, "{i},{x},{x},{x}"), "id|400.5|410.5|420.5", 40, ""},
		{"years that fall", "Report,final,\nname,2023,2022\n" + people, "name|2023|2022", 40, skipped},

		{"units that are all dashes", "name,age,mass\n,-,-\n" + people, "name|age|mass", 40, lower},
		{"a rule below the names", "name,age,mass\n----,---,----\n" + people, "name|age|mass", 40, lower},
		{"a word in the first row", "name,age,mass\nBob,absent,absent\n" + people, "name|age|mass", 41, ""},
		{"the same below an index", ",age,mass\nBob,unknown,\n" + people, "column 1|age|mass", 41, ""},
		{"limits in the first row", ",lead,zinc\nBob,<0.1,<0.5\n" + people, "column 1|lead|zinc", 41, ""},
		{"an empty first row", "name,age,mass\nBob,,\n" + people, "name|age|mass", 41, ""},
		{"rare labels in the first row", "colour,size,y\npink,XXL,no\n" + labels, "colour|size|y", 41, ""},
		{"an accountant's number and no header", "(2),1 234\n" + body(40, "{n},{n}"), "column 1|column 2", 41, "no-header"},
		{"a word and no header", "5.1,unknown,1.4\n" + body(40, "{x},{x},{x}"), "column 1|column 2|column 3", 41, "no-header"},

		{"a few rows with #", "#id,x,y\n" + body(30, "#{i},{x},{a/b}"), "#id|x|y", 30, ""},
		{"several windows of them", "# made today\n#id;x;y\n" + body(30_000, "#{i};{x};{a/b}"), "#id|x|y", 30_000, skipped},
		{"rows with # and then others", "#id,x\n" + body(150, "#{i},{x}") + body(50, "A{i},{x}"), "#id|x", 200, ""},
		{"the same with spaces", "#id, x, y\n" + body(300, "#{i}, {x}, {a/b}") + "\nSource: us, 2020\n", "#id|x|y", 300, lower},
		{"colours", "#rgb,name\n" + body(200, "#{w},{red/blue}"), "#rgb|name", 200, ""},
		{"details in comments", body(200, "#{w},{n}") + "time,t,rain\n" + measures, "time|t|rain", 40, skipped},
		{"comments between rows", "a,b,c\n" + body(5, "{x},{x},{x}\n# reset, again") + "1,2,3\n", "a|b|c", 6, "ragged"},

		{"a header again, in quotes", "a,b\n" + body(9, "{x},{x}") + "\ufeff\"a\", \"b\"\r\n" + body(9, "{x},{x}"), "a|b", 18, "repeated-header"},
		{"years again", "name,2019,2020\n" + people + "name,2019,2020\n" + people, "name|2019|2020", 80, "repeated-header"},
		{"units again", strings.Repeat("time,t,rain\n,°C,mm\n"+measures, 3), "time|t|rain", 120, "not-data repeated-header"},
		{"two labels again", strings.Repeat("colour,y\n"+body(30, "{red/blue},{a/b}"), 3), "colour|y", 90, "repeated-header"},

		{"a long legend", "time,t,rain\n" + body(6, "{d},{x},{x}") + "\n" + body(12, "{w}, a {w}"), "time|t|rain", 6, lower},
		{"a legend right below", "time,t,rain\n" + body(6, "{d},{x},{x}") + "Key\n" + body(9, "{w}: a, b"), "time|t|rain", 6, "not-data ragged"},
		{"a padded legend", "time,t,rain\n" + body(6, "{d},{x},{x}") + ",,\n" + body(9, "{w},means {w},"), "time|t|rain", 6, lower},
		{"totals and a source", "name,age,mass\n" + people + "Total,900,800\n\nSource: us\n", "name|age|mass", 40, lower},
		{"rows below a blank line", "name,age,mass\n" + people + "\nBob,,7\n" + people, "name|age|mass", 81, ""},

		{"rows that lack the last columns", "time,t,rain,snow,note\n" + measures, "time|t|rain|snow|note", 40, "header-width"},
		{"labels and a spare separator", "a,b\n" + body(40, "{u/v},{p/q},"), "a|b", 40, "header-width"},
		{"a shifted row", "item,n,price,note\n" + orders + "Nut, big,4,1.5,\n" + orders, "item|n|price|note", 80, "ragged"},
		{"one spare separator", "time,t,rain\n" + measures + "2022-01-01,1,2,\n", "time|t|rain", 41, "ragged"},
		{
			"spare separators after words that are in place",
			"n,note\n" + body(20, "{n},{late/}") + "5,late,\n" + body(20, "{n},{late/}"), "n|note", 41, "ragged",
		},
		{
			"spaces and one tab", body(40, "{x}   {n}   {x}  {1/2}\t\"{ford pinto/fiat}\""),
			"column 1|column 2|column 3|column 4|column 5", 40, "no-header",
		},
		{"tabs below a title", "Daily rain report\ntime\tt\n" + body(40, "{d} 10:00\t{x}"), "time|t", 40, skipped},
	} {
		t.Run(c.name, func(t *testing.T) { checkShape(t, c.text, c.names, c.rows, c.notes) })
	}
}

func TestAHeaderThatLacksANameIsRefused(t *testing.T) {
	text := "batch,price,side\n" + body(30, "{i},{x},{n},{buy/sell}")
	_, err := read(text, csv.Options{})
	if err == nil || !strings.Contains(fault.From(err).Message, "The header has 3 names, but line 2 has 4 fields") {
		t.Fatalf("got %v", err)
	}
	for names, options := range map[string]csv.Options{
		"column 1|batch|price|side":           {Header: new(true)},
		"column 1|column 2|column 3|column 4": {Skip: new(1), Header: new(false)},
	} {
		if file, err := read(text, options); err != nil || strings.Join(file.Names(), "|") != names || file.Rows() != 30 {
			t.Errorf("%s: got %v", names, err)
		}
	}
}

func TestBackslashesEscapeQuotesOnlyWhereTheyMust(t *testing.T) {
	for written, want := range map[string]string{
		`"27\", black",u`:       `a: '27", black' | b: 'u'`,
		`"27\"",u`:              `a: '27"' | b: 'u'`,
		`"say \"hi\" \\ x","u"`: `a: 'say "hi" \ x' | b: 'u'`,
		"\"5\\\" by\n6\",u":     "a: '5\" by\n6' | b: 'u'",
		`"C:\data\",u`:          `a: 'C:\data\' | b: 'u'`,
		`"C:\data\","u"`:        `a: 'C:\data\' | b: 'u'`,
		`"C:\data\",",u"`:       `a: 'C:\data\' | b: ',u'`,
		`"""k"":""\"",""",u`:    `a: '"k":"\","' | b: 'u'`,
	} {
		file, err := read("a,b\n"+written+"\n", csv.Options{Delimiter: ","})
		if err != nil {
			t.Errorf("%s: %v", written, err)
		} else if got := shown.Table(file.Columns); got != want {
			t.Errorf("%s: got %s", written, got)
		}
	}
}

// TestSharedCases reads files that are no part of this project, where they are at hand.
func TestSharedCases(t *testing.T) {
	load := func(t *testing.T, name string) string {
		text, err := os.ReadFile("../../../shared/cases/" + name)
		if err != nil {
			t.Skip("there is no ../shared/cases")
		}
		return string(text)
	}
	const films = "Which films? Film A|Which films? Film B|Which films? Film C|Rank them Film A|Rank them Film B|Rank them Film C"
	for _, c := range []struct {
		file, names string
		rows        int
		notes       string
	}{
		{"hash-ids.csv", "#order|amount|y", 500, ""},
		{"stray-in-first-row.csv", "column 1|age|income|y", 200, ""},
		{"limit-in-first-row.csv", "sample|lead|zinc", 50, ""},
		{"joined-text.csv", "colour|size|y", 100, "repeated-header"},
		{"rejoined-header.csv", "name|size|sold", 100, "repeated-header"},
		{"surveymonkey.csv", "RespondentID|Do you cycle to work?|Do you own a car?|Do you live in town?", 200, "not-data"},
		{"surveymonkey-matrix.csv", "RespondentID|Seen it?|" + films + "|Gender", 150, "not-data"},
		{"qualtrics.csv", "StartDate|Duration (in seconds)|ResponseId|Q1|Q2|Q3|Q4", 150, "not-data"},
		{"three-header-rows.csv", "date|temp|temp time|rain|rain quality", 200, "not-data skipped-lines"},
		{"metadata-pair.csv", "Month|Hour|Sun|Temp", 300, "skipped-lines"},
		{"legend-footer-short.csv", "time|sun|temp", 14, "not-data skipped-lines"},
		{"shifted-row.csv", "item|qty|price|cost|comment", 99, "ragged"},
		{"shifted-header.csv", "item|qtyprice|cost|comment", 99, "header-width"},
		{"backslash-quote.csv", "item|width|price", 200, ""},
		{"plain.arff", "age|dose|class", 120, ""},
	} {
		t.Run(c.file, func(t *testing.T) { checkShape(t, load(t, c.file), c.names, c.rows, c.notes) })
	}
	t.Run("header-one-short.csv", func(t *testing.T) {
		if _, err := read(load(t, "header-one-short.csv"), csv.Options{}); err == nil || !strings.Contains(err.Error(), "wrong names") {
			t.Errorf("got %v", err)
		}
	})
}
