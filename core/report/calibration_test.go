package report_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"importances/core/report"
	"importances/core/table"
)

var calibrate = flag.Bool("calibrate", false, "measure false alarms on pure noise, at length")

var onlyImportance = report.Analysis{Metrics: []string{"importance"}}

type noise struct {
	name string
	draw func(rng *rand.Rand) float64
}

func coin(share float64) func(*rand.Rand) float64 {
	return func(rng *rand.Rand) float64 { return math.Floor(rng.Float64() + share) }
}

var (
	noiseColumns = []noise{
		{"continuous", (*rand.Rand).NormFloat64},
		{"binary", coin(0.5)},
		{"rare binary", coin(0.03)},
		{"5 levels", func(rng *rand.Rand) float64 { return float64(rng.IntN(5)) }},
		{"500 levels", func(rng *rand.Rand) float64 { return float64(rng.IntN(500)) }},
		{"90% missing", func(rng *rand.Rand) float64 { return rng.NormFloat64() + math.Sqrt(coin(0.1)(rng)-1) }},
		{"90% zeros", func(rng *rand.Rand) float64 { return rng.ExpFloat64() * coin(0.1)(rng) }},
	}
	noiseTargets = []noise{
		{"two classes", coin(0.5)},
		{"a class of 10%", coin(0.1)},
		{"a class of 2%", coin(0.02)},
		{"six classes", func(rng *rand.Rand) float64 { return float64(rng.IntN(6)) }},
		{"numeric", (*rand.Rand).NormFloat64},
	}
)

func noiseTable(t *testing.T, rng *rand.Rand, rows, width int, kinds []noise, target noise) *report.Report {
	columns := []table.Column{numbers("y", rows, func(int) float64 { return target.draw(rng) })}
	columns[0].Numbers[0], columns[0].Numbers[1] = 0, 1 // so that it varies
	analysis := onlyImportance
	for i := range width {
		kind := kinds[i%len(kinds)]
		column := numbers(fmt.Sprint("x", i), rows, func(int) float64 { return kind.draw(rng) })
		if kind.name == "5 levels" || kind.name == "500 levels" {
			column = table.Spell(column.Name, column.Numbers)
			for level := range column.Levels {
				column.Levels[level] = "v" + column.Levels[level]
			}
		}
		columns, analysis.Include = append(columns, column), append(analysis.Include, column.Name)
	}
	return rankColumns(t, analysis, columns...)
}

// share counts the scored features that pass a test.
func share(r *report.Report, passes func(report.Feature) bool) (count int) {
	for _, f := range r.Features {
		if f.P != nil && passes(f) {
			count++
		}
	}
	return count
}

// TestNoiseKeepsItsLevel is the quick form of the two long tests below, on 250 tables of 21 columns.
// Each bound is the promised rate plus three binomial standard deviations.
func TestNoiseKeepsItsLevel(t *testing.T) {
	const tablesPerTarget, width = 50, 21
	rng := rand.New(rand.NewPCG(2027, 3))
	var columns, alarms, tables, discoveries, partners int
	for _, target := range noiseTargets {
		for range tablesPerTarget {
			r := noiseTable(t, rng, 400, width, noiseColumns, target)
			tables++
			columns += share(r, func(report.Feature) bool { return true })
			alarms += share(r, func(f report.Feature) bool { return *f.P < 0.05 })
			discoveries += min(1, share(r, func(f report.Feature) bool { return *f.Q < 0.05 }))
			partners += min(1, share(r, func(f report.Feature) bool { return f.Partner != nil }))
		}
	}
	for _, c := range []struct {
		what          string
		count, trials int
		promised      float64
	}{
		{"columns have p < 0.05", alarms, columns, 0.05},
		{"tables have a q < 0.05", discoveries, tables, 0.05},
		{"tables have a partner", partners, tables, 0.01},
	} {
		expected := c.promised * float64(c.trials)
		if float64(c.count) > expected+3*math.Sqrt(expected*(1-c.promised)) {
			t.Errorf("%d of %d %s", c.count, c.trials, c.what)
		}
	}
	// Bonferroni over at most seven overlapping views cannot cost more than that factor.
	if float64(alarms) < 0.05/7*float64(columns) {
		t.Errorf("only %d of %d columns have p < 0.05, so the test has lost its power", alarms, columns)
	}
}

func TestCalibrationOfColumns(t *testing.T) {
	if !*calibrate {
		t.Skip("it is long: make calibrate")
	}
	rng := rand.New(rand.NewPCG(2027, 1))
	for _, rows := range []int{50, 500, 5000} {
		for _, target := range noiseTargets {
			line := fmt.Sprintf("%d rows, %s:", rows, target.name)
			for _, kind := range noiseColumns {
				alarms := 0
				for range 100 {
					alarms += share(noiseTable(t, rng, rows, 20, []noise{kind}, target), func(f report.Feature) bool { return *f.P < 0.05 })
				}
				rate := float64(alarms) / 20
				// With one or two rows in a class, hardly any arrangement is rare enough for an alarm.
				tooQuiet := kind.name == "continuous" && rate < 2 && (rows > 50 || target.name != "a class of 2%")
				if line += fmt.Sprintf(" %s %.1f%%;", kind.name, rate); rate > 7 || tooQuiet {
					t.Errorf("%d rows, %s, %s: p < 0.05 for %.1f%%", rows, target.name, kind.name, rate)
				}
			}
			t.Log(line)
		}
	}
}

func TestCalibrationOfTables(t *testing.T) {
	if !*calibrate {
		t.Skip("it is long: make calibrate")
	}
	rng := rand.New(rand.NewPCG(2027, 2))
	for _, rows := range []int{50, 500, 5000} {
		for _, target := range noiseTargets {
			discoveries, partners := 0, 0
			for range 1000 {
				r := noiseTable(t, rng, rows, 21, noiseColumns, target)
				discoveries += min(1, share(r, func(f report.Feature) bool { return *f.Q < 0.05 }))
				partners += min(1, share(r, func(f report.Feature) bool { return f.Partner != nil }))
			}
			if t.Logf("%d rows, %s: of 1,000 tables, %d have a q < 0.05 and %d a partner", rows, target.name, discoveries, partners); discoveries > 70 || partners > 20 {
				t.Fail()
			}
		}
	}
}
