package report_test

import (
	"context"
	"fmt"
	"log"

	"importances/core/csv"
	"importances/core/report"
)

func ExampleData_Rank() {
	text := "size,colour,ripe\n1,red,yes\n2,red,yes\n1,green,no\n2,green,no\n"
	data, _ := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
	ranking, _ := data.Rank(context.Background(), report.Analysis{Target: "ripe", Metrics: []string{"mi"}})
	for _, feature := range ranking.Features {
		fmt.Printf("%s %.3f\n", feature.Name, *feature.Scores["mi"])
	}
	// Output:
	// colour 0.693
	// size 0.000
}

// Open takes csv.Path("table.csv") for a file on disk.
func ExampleOpen() {
	text := "Harvest 2026\n\nweight;ripe\n1,5;yes\n2,25;no\nNA;no\n"
	data, err := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
	if err != nil {
		log.Fatal(err)
	}
	description, err := data.Describe(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	weight := description.Columns[0]
	fmt.Println(description.Rows, "rows")
	fmt.Println(weight.Name, weight.Kind, weight.Values, "with", weight.Missing, "missing")
	// Output:
	// 3 rows
	// weight numeric 1.5 to 2.25 with 1 missing
}

// Red fruit is always ripe, which is ln 2 away from the even split of all fruit.
func ExampleData_Explain() {
	text := "colour,ripe\nred,yes\nred,yes\ngreen,no\ngreen,no\nyellow,yes\nyellow,no\n"
	data, _ := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
	explanation, _ := data.Explain(report.Analysis{Target: "ripe"}, []string{"colour"})
	fmt.Println(explanation.Targets)
	for _, part := range explanation.Parts {
		fmt.Printf("%s %v %.3f\n", part.Label, part.Shares, part.Divergence)
	}
	// Output:
	// [no yes]
	// green [1 0] 0.693
	// red [0 1] 0.693
	// yellow [0.5 0.5] 0.000
}
