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
	analysis := report.Analysis{Target: "label", Exclude: []string{"amount"}, Metrics: os.Args[2:]}
	ranking, err := data.Rank(context.Background(), analysis)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ranking.Features[0].Name)
}
