package report_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"importances/core/report"
	"importances/core/table"
)

// arm gives the lines of one arm of a test, in which so many of the rows convert.
func arm(name string, rows, converted int) string {
	return strings.Repeat(" / "+name+",yes", converted) + strings.Repeat(" / "+name+",no", rows-converted)
}

func TestASmallDifferenceGetsDigitsAndDoubt(t *testing.T) {
	e := feature(rank(t, "arm,y"+arm("A", 1000, 182)+arm("B", 1000, 190), report.Analysis{}), "arm").Effect
	if want := "19.0% have y = yes where arm is B, against 18.2% where it is A; that may be chance"; e.Text != want {
		t.Errorf("got %q", e.Text)
	}
	// Agresti and Caffo: 1.96·√((191·811 + 183·819) / 1002³) = 0.03411. Wilson for 190 of 1,000: 0.1669 to 0.2155.
	if math.Abs(e.Interval[1]-0.008-0.03411) > 1e-4 || math.Abs(e.High.Interval[0]-0.1669) > 1e-4 {
		t.Errorf("got %+v", e)
	}
}

func TestTheSmallChartOfAColumnWithoutEvidenceFollowsItsOrder(t *testing.T) {
	e := feature(rank(t, "x,y"+arm("1", 1000, 190)+arm("2", 1000, 182), report.Analysis{}), "x").Effect
	if len(e.Levels) != 2 || math.Abs(e.Levels[0].Value-0.190) > 1e-9 || math.Abs(e.Levels[1].Value-0.182) > 1e-9 {
		t.Errorf("got %+v", e.Levels)
	}
}

func TestInformationValueAndAUC(t *testing.T) {
	// a = (1/4, 3/4) and b = (3/4, 1/4), so the value is 2 · ½ · ln 3. Of 16 pairs, 9 are won and 6 tied.
	r := rank(t, "x,y"+arm("2", 4, 1)+arm("1", 4, 3), report.Analysis{Metrics: []string{"auc", "information-value"}})
	if got := score(r, "x", "information-value"); math.Abs(got-math.Log(3)) > 1e-12 {
		t.Errorf("information value %v", got)
	}
	if got := score(r, "x", "auc"); got != 1-12.0/16 {
		t.Errorf("AUC %v", got)
	}
}

// drawn makes two normal columns a and b, and y from them and some noise.
func drawn(rows int, y func(a, b, noise float64) float64) []table.Column {
	random := rand.New(rand.NewPCG(1, 2))
	var a, b, ys []float64
	for row := range rows {
		a, b = append(a, random.NormFloat64()), append(b, random.NormFloat64())
		ys = append(ys, y(a[row], b[row], random.NormFloat64()))
	}
	return []table.Column{table.Numbers("a", a), table.Numbers("b", b), table.Numbers("y", ys)}
}

func TestEachKindOfEffectHasASureSentence(t *testing.T) {
	for _, c := range []struct {
		name, direction, words string
		y                      func(a, b, noise float64) float64
	}{
		{"falling", "down", `y averages`, func(a, _, noise float64) float64 { return noise - a }},
		{"turning", "mixed", `y averages`, func(a, _, noise float64) float64 { return noise + a*a }},
		{"spread", "", "% have y ", func(a, _, noise float64) float64 { return noise * math.Exp(a) }},
		{"pair", "mixed", "Among rows where b is", func(a, b, noise float64) float64 { return a*b/math.Abs(a*b) + noise }},
	} {
		e := feature(rankColumns(t, report.Analysis{Top: 1}, drawn(2000, c.y)...), "a").Effect
		if c.direction != "" && e.Direction != c.direction || !strings.Contains(e.Text, c.words) || e.Interval[0] <= 0 {
			t.Errorf("%s: got %+v", c.name, e)
		}
	}
}

func TestAnEffectWithinGroupsIsNotThatBetweenThem(t *testing.T) {
	// Shops that sell more offer less often, and an offer adds 5.
	random := rand.New(rand.NewPCG(3, 4))
	var shop, offer, y []float64
	for row := range 3000 {
		size, on := float64(row%30), 0.0
		if random.Float64() > 0.1+size/40 {
			on = 1
		}
		shop, offer, y = append(shop, size), append(offer, on), append(y, 10*size+5*on+random.NormFloat64())
	}
	columns := []table.Column{table.Numbers("shop", shop), table.Numbers("offer", offer), table.Numbers("y", y)}
	e := feature(rankColumns(t, report.Analysis{Group: "shop", Time: false, Top: 1}, columns...), "offer").Effect
	if !e.WithinGroups || e.High.Label != "1" || math.Abs(e.Difference-5) > 0.15 {
		t.Errorf("got %+v", e)
	}
}

func TestTheTableOfEvidenceAddsUpToTheMetric(t *testing.T) {
	columns := drawn(500, func(a, _, noise float64) float64 { return math.Copysign(1, 3*a+noise) })
	want := score(rankColumns(t, report.Analysis{Metrics: []string{"information-value"}}, columns...), "a", "information-value")
	e, err := dataOf(t, columns...).Explain(report.Analysis{Target: "y"}, []string{"a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for _, row := range e.EvidenceTable {
		sum += row.InformationValue
	}
	if math.Abs(sum-want) > 1e-9 || len(e.ByValue.Lines) != 3 || e.ByValue.Class != "1" {
		t.Errorf("got %v, not %v, and %+v", sum, want, e.ByValue)
	}
}
