// Command native ranks a benchmark table with the Go packages: native FILE [METRIC]...
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"importances/core/csv"
	"importances/core/report"
)

func main() {
	data, err := report.Open(context.Background(), csv.Path(os.Args[1]), csv.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ranking, err := data.Rank(context.Background(), report.Analysis{Target: "label", Exclude: []string{"amount"}, Metrics: os.Args[2:]})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ranking.Features[0].Name)
}
